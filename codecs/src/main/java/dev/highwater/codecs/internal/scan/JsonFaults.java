package dev.highwater.codecs.internal.scan;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Says what is wrong with a record that was refused. It asks Jackson, which a clean input need not load. */
public final class JsonFaults {
    private final String subject;
    private final String remedy;
    private final JsonFactory factory = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.MAX_JSON_DEPTH)
                    .maxNumberLength(Limits.MAX_NUMBER_LENGTH)
                    .maxNameLength(JsonScanner.MAX_NAME_BYTES)
                    .build())
            .build();

    public JsonFaults(JsonFraming framing) {
        this.subject = framing.subject;
        this.remedy = " Write one whole object " + framing.place + ".";
    }

    public String describe(byte[] bytes, int offset, int length) {
        try (JsonParser parser = factory.createParser(bytes, offset, length)) {
            JsonToken first = parser.nextToken();
            if (first == null || !first.isStructStart()) {
                return subject + " is not a JSON object." + remedy;
            }
            parser.skipChildren();
            return parser.nextToken() == null
                    ? subject + " is not valid JSON." + remedy
                    : "more follows the JSON " + (first == JsonToken.START_OBJECT ? "object." : "array.") + remedy;
        } catch (StreamConstraintsException e) {
            return "the JSON is past a limit: " + Limits.MAX_JSON_DEPTH + " levels of nesting, "
                    + Limits.MAX_NUMBER_LENGTH + " digits in a number or " + JsonScanner.MAX_NAME_BYTES
                    + " bytes in a name.";
        } catch (JsonProcessingException e) {
            return Utf8.isValid(bytes, offset, offset + length)
                    ? subject + " is not valid JSON (" + summary(e) + ")." + remedy
                    : subject + " is not UTF-8. Convert the input, for example with iconv.";
        } catch (IOException e) {
            throw new UncheckedIOException("reading an array cannot fail", e);
        }
    }

    /** Jackson's first clause says what it found; the rest is advice on its own settings. */
    private static String summary(JsonProcessingException e) {
        return String.valueOf(e.getOriginalMessage()).split(": | \\(for | \\(start ", 2)[0];
    }
}
