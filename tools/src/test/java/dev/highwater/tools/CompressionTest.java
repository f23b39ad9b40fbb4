package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class CompressionTest {
    private static final String ROWS = "v\n2\n1\n3\n";
    private static final String PASSED = "v\n2\n3\n";

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final CompletableFuture<Boolean> signal = new CompletableFuture<>();

    @ParameterizedTest
    @ValueSource(strings = {"zip", "bzip2", "xz", "zstd"})
    void fileAndPipeGiveWhatThePlainTextWould(String format) throws IOException {
        StringBuilder rows = new StringBuilder("v\n");
        for (int i = 0; i < 60_000; i++) {
            rows.append(i).append('\n');
        }
        byte[] packed = pack(format, rows + "0\n");

        assertThat(filterFile(packed).succeeds().out()).isEqualTo(rows.toString());
        filterPipe(new Script().send(Arrays.copyOf(packed, 1)).send(Arrays.copyOfRange(packed, 1, packed.length)))
                .succeeds();
        assertThat(out).hasToString(rows.toString());
        assertThat(filterFile(pack(format, "")).succeeds().out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bzip2", "xz", "zstd"})
    void eachMemberIsWrittenBeforeTheNextIsAwaited(String format) throws IOException {
        Script pipe = new Script()
                .send(pack(format, ROWS + "1"))
                .then(() -> assertThat(out).hasToString(PASSED))
                .send(join(pack(format, ""), pack(format, "0\n")))
                .then(() -> assertThat(out).hasToString(PASSED + "10\n"))
                .send(pack(format, "11\n"));

        filterPipe(pipe).succeeds();

        assertThat(out).hasToString(PASSED + "10\n11\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "bzip2", "xz", "zstd"})
    void inputThatIsCutAnywhereIsAnError(String format) throws IOException {
        byte[] first = format.equals("zip") ? new byte[0] : pack(format, ROWS);
        byte[] whole = join(first, pack(format, first.length == 0 ? ROWS : "4\n5\n"));
        for (int length = 10; length < whole.length; length++) {
            if (length != first.length) {
                filterFile(Arrays.copyOf(whole, length)).fails(1, "the " + format + " data is damaged", "Fetch it");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "bzip2", "xz", "zstd"})
    void flippedBitIsAnErrorOrChangesNothing(String format) throws IOException {
        byte[] whole =
                format.equals("zip") ? pack(format, ROWS + "4\n") : join(pack(format, ROWS), pack(format, "4\n"));
        for (int at = 10; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= (byte) (1 << at % 8);
            Run run = filterFile(damaged);
            if (run.status() == 0) {
                assertThat(run.out()).as("byte %d", at).isEqualTo(PASSED + "4\n");
            } else {
                assertThat(run.err()).as("byte %d", at).doesNotContain("internal error", "out of memory");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bzip2", "xz", "zstd"})
    void signalKeepsWholeMembersAndReportsAnUnfinishedOne(String format) throws IOException {
        byte[] whole = pack(format, ROWS);
        signal.complete(true);

        Run between = filterPipe(new ByteArrayInputStream(whole));
        Run inside = filterPipe(new ByteArrayInputStream(join(whole, Arrays.copyOf(whole, 7))));

        assertThat(between.succeeds().err()).doesNotContain("middle");
        assertThat(inside.succeeds().err()).contains("middle of a record or a compressed member");
        assertThat(out).hasToString(PASSED + PASSED);
    }

    @Test
    void zstdMayStartWithASkippableFrameAndXzMayBePadded() throws IOException {
        byte[] index = HexFormat.of().parseHex("502a4d180400000016000000");
        assertThat(filterFile(join(index, pack("zstd", ROWS))).succeeds().out()).isEqualTo(PASSED);
        assertThat(filterFile(join(pack("xz", ROWS), new byte[8])).succeeds().out())
                .isEqualTo(PASSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PK", "BZh91AY", "P*M", "("})
    void textThatStartsLikeASignatureIsText(String name) {
        assertThat(Run.of(name + "\n2\n1\n", "filter --order {}", name)
                        .succeeds()
                        .out())
                .isEqualTo(name + "\n2\n");
        assertThat(Run.of(name, "filter --order {}", name).succeeds().out()).isEqualTo(name);
    }

    @Test
    void zipMustHoldOneFile() throws IOException {
        assertThat(filterFile(zip(ROWS, "day/", "day/a.csv", "day/.DS_Store", "__MACOSX/day/._a.csv"))
                        .succeeds()
                        .out())
                .isEqualTo(PASSED);
        assertThat(filterFile(zip(ROWS, "a.csv", "b.csv"))
                        .fails(1, "2 files", "\"b.csv\"", "unzip -p")
                        .out())
                .isEmpty();
        filterFile(zip(ROWS)).fails(1, "holds no file");
        filterFile(zip(ROWS, "[Content_Types].xml", "xl/workbook.xml")).fails(1, "workbook", "Save it as CSV");
        filterFile(join(zip(ROWS, "a.csv"), zip(ROWS, "b.csv"))).fails(1, "several zip archives");
    }

    @Test
    void outputNamedGzIsGzipInTheInputsEncoding() throws IOException {
        Path in = Files.writeString(folder.resolve("in"), ROWS, UTF_16);
        Path passed = folder.resolve("out.csv.gz");
        Path dropped = folder.resolve("DROPPED.GZ");

        Run.of("", "filter {} --order v -o {} --dropped {}", in, passed, dropped)
                .succeeds();

        assertThat(gunzip(passed)).isEqualTo(PASSED.getBytes(UTF_16));
        assertThat(gunzip(dropped)).isEqualTo("v\n1\n".getBytes(UTF_16));
        Run.of("", "filter --order v -o {}", passed).succeeds();
        assertThat(gunzip(passed)).isEmpty();
    }

    @Test
    void outputNamedForAnotherCompressionIsPlainAndSaysSo() {
        for (String name : new String[] {"o.zst", "o.csv.XZ", "o.bz2", "o.zip"}) {
            Path passed = folder.resolve(name);

            Run run = Run.of(ROWS, "filter --order v -o {}", passed).succeeds();

            assertThat(run.err()).contains(name + " will not be compressed", ".gz");
            assertThat(passed).hasContent(PASSED);
        }
    }

    @Test
    void checkpointsRefuseGzip() {
        Run.of(
                        ROWS,
                        "filter --order v --checkpoint-every 1s --state {} -o {}",
                        folder.resolve("s"),
                        folder.resolve("o.gz"))
                .fails(2, "unfinished gzip", "plain file");
    }

    private Run filterFile(byte[] bytes) throws IOException {
        return Run.of("", "filter {} --order v", Files.write(folder.resolve("in"), bytes));
    }

    private Run filterPipe(InputStream pipe) {
        return Run.of(pipe, out, signal, "filter --order v");
    }

    private static byte[] pack(String format, String text) throws IOException {
        if (format.equals("zip")) {
            return zip(text, "a.csv");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream packer = switch (format) {
            case "bzip2" -> new BZip2CompressorOutputStream(bytes, 1);
            case "xz" -> new XZOutputStream(bytes, new LZMA2Options(0));
            default -> new ZstdOutputStream(bytes).setChecksum(true);
        }) {
            packer.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String text, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(text.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gunzip(Path file) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return in.readAllBytes();
        }
    }

    private static byte[] join(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
