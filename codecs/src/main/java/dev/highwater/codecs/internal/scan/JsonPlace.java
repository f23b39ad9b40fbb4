package dev.highwater.codecs.internal.scan;

import org.jspecify.annotations.Nullable;

/** A place in a JSON record that is of interest. A {@link JsonScanner} tells it what stands there. */
interface JsonPlace {
    /** The place of this object's member, or null to pass over it. The name is unescaped, and a word can be read at it. */
    @Nullable
    JsonPlace member(byte[] name, int from, int to);

    /** The place of this array's element, or null to pass over it. */
    @Nullable
    JsonPlace element(int index);

    /**
     * Takes the value as it is written, after any values inside it.
     *
     * @param to the index after the value, or {@link JsonTokens#REFUSED}
     * @param depth how many objects and arrays are around it
     */
    void take(byte[] bytes, int from, int to, int depth, boolean hasEscapes);
}
