package dev.highwater.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Rewrites the generated parts of a Markdown page, each of which lies between a pair of comments. */
final class MarkedPage {
    private MarkedPage() {}

    static void replace(Path page, String section, String content) throws IOException {
        String text = Files.readString(page);
        String opening = "<!-- bench/run " + section + " -->\n";
        int start = text.indexOf(opening);
        int end = start < 0 ? -1 : text.indexOf("<!-- end -->", start);
        if (end < 0) {
            throw new IOException(page + " has no place for the section " + section);
        }
        Files.writeString(page, text.substring(0, start) + opening + content + text.substring(end));
    }
}
