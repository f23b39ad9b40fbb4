package dev.highwater.tools.profile.advise;

import java.util.List;

/**
 * Something in the feed that a flag deals with.
 *
 * @param fix the arguments to add to the suggested command; none where that would be a guess, or could lose good rows
 */
public record Sign(String name, String evidence, String remedy, List<String> fix) {
    Sign(String name, String evidence, String remedy) {
        this(name, evidence, remedy, List.of());
    }
}
