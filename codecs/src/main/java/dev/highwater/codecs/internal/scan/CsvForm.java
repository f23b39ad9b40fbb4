package dev.highwater.codecs.internal.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has stated about a CSV input.
 *
 * @param delimiters those that it may have
 * @param columns the names of a headerless input's columns, or none to number them; null if it has a header
 */
public record CsvForm(String delimiters, @Nullable List<String> columns) {
    public static final String USUAL_DELIMITERS = ",;\t|";
}
