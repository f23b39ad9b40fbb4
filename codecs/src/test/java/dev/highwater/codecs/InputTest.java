package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.gzip;
import static dev.highwater.codecs.Inputs.reader;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"k,n\na,1\n", "k;n\r\na;1\r\n", "k,n\ra,1\r", "Title\nk,n\na,1\n", "{\"k\":\"a\",\"N\":1}\n"})
    void firstRowOfALivePipeNeedsNoMoreInput(String text) throws IOException {
        for (byte[] bytes : List.of(text.getBytes(UTF_8), text.getBytes(UTF_16LE), gzip(text.getBytes(UTF_8)))) {
            RecordReader reader = reader(Inputs.paused(bytes), "k", "n");
            Schema.builder().key("k").order("n").infer(reader);
            assertThat(reader.next()).isTrue();
            assertThat(Inputs.row(reader, "k", "n")).isEqualTo("a|1");
            assertThatThrownBy(reader::next).isInstanceOf(Inputs.WouldBlock.class);
        }
    }

    @Test
    void bareReturnEarlierInAFileDoesNotSplitALaterLineEnd() throws IOException {
        byte[] bytes = "Title\rk,n\r\na,1\r\nk,n\nb\r\n".getBytes(UTF_8);
        for (int step = 1; step < bytes.length; step++) {
            assertThat(Inputs.rows(reader(Inputs.pieces(bytes, step), "k", "n"), "n"))
                    .containsExactly("1", "in:5: the record has 1 cell where the header has 2.");
        }
    }

    @Test
    void hostHearsBeforeTheReaderWaitsAndNotBefore() throws IOException {
        List<String> events = new ArrayList<>();
        Input.Host host = new Input.Host() {
            @Override
            public byte[] nextBuffer(int minLength) {
                return new byte[minLength];
            }

            @Override
            public void beforeWait() {
                events.add("wait");
            }
        };
        RecordReader reader = RecordReader.csv(Input.open("in", Inputs.paused("n\n1\n2\n3"), host), List.of("n"));
        assertThatThrownBy(() -> {
                    while (reader.next()) {
                        events.add(Inputs.row(reader, "n"));
                    }
                })
                .isInstanceOf(Inputs.WouldBlock.class);
        assertThat(events).containsExactly("1", "2", "wait");
    }

    @Test
    void everyGzipMemberIsReadAndEveryCutIsNoticed() throws IOException {
        byte[] first = gzip("n\n1\n".getBytes(UTF_8));
        byte[] second = gzip("2\n".getBytes(UTF_8));
        byte[] both = ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
        assertThat(Inputs.copy(Inputs.trickle(Arrays.copyOf(both, 200), 1)))
                .asString(UTF_8)
                .isEqualTo("n\n1\n2\n");
        for (int length = 2; length < both.length; length++) {
            byte[] cut = Arrays.copyOf(both, length);
            if (length != first.length) {
                assertThatThrownBy(() -> Inputs.copy(new ByteArrayInputStream(cut)))
                        .isInstanceOf(InputException.class)
                        .hasMessage("in: the gzip data is damaged (it is cut short). Fetch it again.");
            }
        }
        both[both.length - 6]++;
        assertThatThrownBy(() -> Inputs.copy(new ByteArrayInputStream(both))).hasMessageContaining("checksum");
    }

    @Test
    void gzipHeaderWithAReservedFlagIsDamaged() throws IOException {
        for (int flag : new int[] {32, 64, 128}) {
            byte[] bytes = gzip("n\n1\n".getBytes(UTF_8));
            bytes[3] = (byte) flag;
            assertThatThrownBy(() -> Inputs.copy(new ByteArrayInputStream(bytes)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("reserved flags");
        }
    }

    @Test
    void gzipHeaderMayCarryItsOptionalParts() throws IOException {
        byte[] plain = gzip("n\n1\n".getBytes(UTF_8));
        byte[] parts = "\2\0xxname\0comment\0cc".getBytes(UTF_8);
        ByteBuffer full = ByteBuffer.allocate(plain.length + parts.length);
        full.put(plain, 0, 10).put(parts).put(plain, 10, plain.length - 10).put(3, (byte) 30);
        assertThat(Inputs.copy(new ByteArrayInputStream(full.array())))
                .asString(UTF_8)
                .isEqualTo("n\n1\n");
    }

    @Test
    void anyUtf16IsWrittenBackAsItWas() throws IOException {
        Random random = Inputs.seeded();
        ByteBuffer bytes =
                ByteBuffer.allocate(200_000).putChar('\uFEFF').putChar('n').putChar('\n');
        while (bytes.hasRemaining()) {
            bytes.putChar((char) (random.nextBoolean() ? 0xD800 + random.nextInt(0x800) : random.nextInt(0x900)));
        }
        assertThat(Inputs.copy(Inputs.trickle(bytes.array(), 777), "n")).isEqualTo(bytes.array());
        assertThatThrownBy(() -> Inputs.copy(new ByteArrayInputStream(bytes.array(), 0, 101), "n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("middle of a character");
    }

    @Test
    void recordsOfOtherFilesJoinAUtf16Output() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Input input = Input.open("in", new ByteArrayInputStream("n\n".getBytes(UTF_16LE)));
        try (OutputStream out = input.inOriginalEncoding(bytes)) {
            out.write("😀,".getBytes(UTF_8));
            out.write("\u0080été".getBytes(ISO_8859_1));
        }
        assertThat(bytes.toString(UTF_16LE)).isEqualTo("😀,€été");
    }

    @ParameterizedTest
    @CsvSource({
        "504b030414000600, workbook",
        "28b52ffd04580000, zstd",
        "425a683931415926, bzip2",
        "5041523115041500, Parquet",
        "fffe00006b000000, UTF-32",
        "5b0a207b22612231, JSON array"
    })
    void otherKindsOfFileAreRefusedByName(String hex, String kind) {
        assertThatThrownBy(() -> reader(Inputs.trickle(HexFormat.of().parseHex(hex), 1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(kind);
    }
}
