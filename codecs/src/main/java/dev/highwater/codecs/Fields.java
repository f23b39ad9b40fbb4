package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.scan.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds and reads one reader's fields: its format's own, and those made of several, as {@code a|b} and {@code a+b}. */
final class Fields {
    /** The number of the first field that is made of several, far from any that a format would choose. */
    private static final int FIRST_COMPOUND = Integer.MIN_VALUE;

    private record Compound(List<Integer> parts, boolean isJoined) {}

    private final RecordReader reader;
    private final Slice value;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final List<Compound> compounds = new ArrayList<>();
    private int pastCompounds = FIRST_COMPOUND;
    private byte[] joined = {};

    /** The slice is the one into which the reader reads every value. */
    Fields(RecordReader reader, Slice value) {
        this.value = value;
        this.reader = reader;
    }

    int number(String name) throws IOException {
        Integer known = numbers.get(name);
        if (known != null) {
            return known;
        }
        int field = ColumnNames.parts(name).size() == 1 ? reader.find(name) : findExactOrCompound(name);
        numbers.put(name, field);
        names.putIfAbsent(field, name);
        return field;
    }

    String name(int field) {
        return names.getOrDefault(field, String.valueOf(field));
    }

    boolean isCompound(int field) {
        return field < pastCompounds;
    }

    boolean isJoined(int field) {
        return isCompound(field) && compounds.get(field - FIRST_COMPOUND).isJoined();
    }

    void readCompound(int field) {
        Compound compound = compounds.get(field - FIRST_COMPOUND);
        if (compound.isJoined()) {
            join(field, compound.parts());
        } else {
            firstOf(compound.parts());
        }
    }

    private int findExactOrCompound(String name) throws IOException {
        reader.awaitFirstRecord();
        Integer exact = reader.findIfShown(name, false);
        if (exact != null) {
            return exact;
        }
        List<String> parts = ColumnNames.parts(name);
        boolean isJoined = !ColumnNames.hasAlternatives(name);
        List<Integer> fields = new ArrayList<>();
        boolean anyShown = isJoined;
        for (String part : parts) {
            boolean isPlain = !isJoined && ColumnNames.parts(part).size() == 1;
            Integer shown = isPlain ? reader.findIfShown(part, false) : Integer.valueOf(number(part));
            anyShown |= shown != null;
            // A stream may run for long before it first needs an alternative.
            fields.add(shown != null ? shown : reader.findUnseen(part));
            names.putIfAbsent(fields.get(fields.size() - 1), part);
        }
        for (int i = 0; !anyShown && i < parts.size(); i++) {
            anyShown = reader.findIfShown(parts.get(i), true) != null;
        }
        return anyShown ? numberOf(new Compound(fields, isJoined)) : reader.find(name);
    }

    private int numberOf(Compound compound) {
        if (!compounds.contains(compound)) {
            compounds.add(compound);
            pastCompounds++;
        }
        return FIRST_COMPOUND + compounds.indexOf(compound);
    }

    private void firstOf(List<Integer> parts) {
        int i = 0;
        while (i < parts.size() && reader.rawCell(parts.get(i)).isNull()) {
            i++;
        }
    }

    private void join(int field, List<Integer> parts) {
        int length = 0;
        int present = 0;
        for (int i = 0; i < parts.size(); i++) {
            if (!reader.rawCell(parts.get(i)).trim().isNull()) {
                length = append(length);
                present++;
            }
        }
        if (present == parts.size()) {
            value.set(joined, 0, length - 1);
        } else if (present > 0) {
            throw reader.unreadable(field, null, "has a value in only some of its columns.");
        }
    }

    /** Adds the value and a space, and returns the new length. */
    private int append(int length) {
        int end = length + value.length();
        if (joined.length <= end) {
            joined = Arrays.copyOf(joined, 2 * end);
        }
        System.arraycopy(value.bytes(), value.offset(), joined, length, value.length());
        joined[end] = ' ';
        return end + 1;
    }
}
