package dev.highwater.tools.profile.draw;

import dev.highwater.tools.io.Text;

/** Builds HTML and SVG. Tags come from this package's own literals; all else goes in as text and is escaped. */
final class Markup {
    private final StringBuilder markup = new StringBuilder();

    /** The tag may be followed by attributes. */
    Markup open(String tag) {
        markup.append('<').append(tag).append('>');
        return this;
    }

    Markup close(String name) {
        markup.append("</").append(name).append('>');
        return this;
    }

    /** An element with no content. */
    Markup single(String tag) {
        markup.append('<').append(tag).append("/>\n");
        return this;
    }

    Markup element(String tag, String text) {
        int space = tag.indexOf(' ');
        return open(tag).text(text).close(space < 0 ? tag : tag.substring(0, space));
    }

    Markup text(String text) {
        markup.append(Text.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    Markup add(Markup other) {
        markup.append(other.markup);
        return this;
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
