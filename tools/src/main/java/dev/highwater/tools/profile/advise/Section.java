package dev.highwater.tools.profile.advise;

import java.util.List;

/**
 * One part of a report, in plain text that is not yet escaped for anywhere.
 *
 * @param table a row of headings and then the rows, or nothing
 */
public record Section(String title, List<List<String>> table, List<String> notes) {}
