package dev.highwater.examples.manual;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A page of the manual. */
record Page(Path file) {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();

    static Stream<Page> all() {
        Stream<Path> readme = Repository.list(Repository.ROOT).stream().filter(file -> file.endsWith("README.md"));
        Stream<Path> docs = Repository.list(Repository.ROOT.resolve("docs")).stream()
                .filter(file -> file.toString().endsWith(".md"));
        return Stream.concat(readme, docs).map(Page::new);
    }

    String text() {
        return Repository.read(file);
    }

    List<FencedCodeBlock> blocks() {
        return nodes(FencedCodeBlock.class).toList();
    }

    List<FencedCodeBlock> blocks(String language) {
        return blocks().stream()
                .filter(block -> block.getInfo().equals(language))
                .toList();
    }

    List<String> inlineCode() {
        return nodes(Code.class).map(Code::getLiteral).toList();
    }

    List<String> destinations() {
        return Stream.concat(
                        nodes(Link.class).map(Link::getDestination),
                        nodes(Image.class).map(Image::getDestination))
                .toList();
    }

    List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        return nodes(Heading.class).map(Page::wordsOf).map(ids::generateId).toList();
    }

    @Override
    public String toString() {
        return Repository.ROOT.relativize(file).toString();
    }

    private <T extends Node> Stream<T> nodes(Class<T> type) {
        return descendants(PARSER.parse(text())).filter(type::isInstance).map(type::cast);
    }

    private static String wordsOf(Node heading) {
        return descendants(heading)
                .map(node -> node instanceof Text text
                        ? text.getLiteral()
                        : node instanceof Code code ? code.getLiteral() : "")
                .collect(Collectors.joining());
    }

    private static Stream<Node> descendants(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children.stream().flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }
}
