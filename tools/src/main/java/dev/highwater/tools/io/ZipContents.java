package dev.highwater.tools.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.highwater.codecs.internal.io.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.InputStreamStatistics;

/** The one file in a zip archive. The list at the archive's end is read first, so a refusal comes before any row. */
final class ZipContents extends BlockStream {
    private final ZipFile archive;
    private final ZipArchiveEntry entry;
    private final InputStream stream;
    private final IntConsumer onBytes;
    private final CRC32 checksum = new CRC32();
    private long counted;

    private ZipContents(FileChannel channel, IntConsumer onBytes) throws IOException {
        this.onBytes = onBytes;
        try {
            archive = ZipFile.builder().setSeekableByteChannel(channel).get();
        } catch (IOException e) {
            throw Members.damaged("zip", "its list of files is cut off or unreadable", e);
        }
        entry = onlyFileOf(archive);
        stream = archive.getInputStream(entry);
    }

    /** The callback is told, after each read, how much more of the archive has been taken. */
    static InputStream of(Path file, IntConsumer onBytes) throws IOException {
        return open(FileChannel.open(file), InputStream.nullInputStream(), onBytes);
    }

    /** Keeps the whole archive in a temporary file. */
    static InputStream ofPipe(InputStream pipe) throws IOException {
        Path copy = Files.createTempFile("highwater-", ".zip");
        return open(FileChannel.open(copy, READ, WRITE, DELETE_ON_CLOSE), pipe, count -> {});
    }

    private static InputStream open(FileChannel channel, InputStream toCopy, IntConsumer onBytes) throws IOException {
        try {
            toCopy.transferTo(Channels.newOutputStream(channel));
            return new ZipContents(channel, onBytes);
        } catch (IOException | RuntimeException e) {
            channel.close();
            if (e instanceof BrokenOffException) {
                throw new BrokenOffException(true);
            }
            throw e;
        }
    }

    private static ZipArchiveEntry onlyFileOf(ZipFile archive) throws IOException {
        if (archive.getEntry("[Content_Types].xml") != null || archive.getEntry("META-INF/manifest.xml") != null) {
            throw new IOException("this is a workbook. Save it as CSV.");
        }
        if (archive.getFirstLocalFileHeaderOffset() > 0) {
            throw new IOException("this is several zip archives joined into one. Name each of them as an input.");
        }
        List<ZipArchiveEntry> files = Collections.list(archive.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() && !isFinderData(entry.getName()))
                .toList();
        if (files.isEmpty()) {
            throw new IOException("the zip archive holds no file.");
        }
        if (files.size() > 1) {
            throw new IOException("the zip archive holds " + Text.count(files.size(), "file") + ", such as \""
                    + files.get(0).getName() + "\" and \"" + files.get(1).getName()
                    + "\". Unpack it, or pipe in one of them, as with unzip -p ARCHIVE FILE.");
        }
        if (!archive.canReadEntryData(files.get(0))) {
            throw new IOException("the zip archive is encrypted, or compressed by an unusual method. Unpack it.");
        }
        return files.get(0);
    }

    /** macOS adds these to an archive unasked. */
    private static boolean isFinderData(String name) {
        return name.startsWith("__MACOSX/") || name.endsWith(".DS_Store");
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count;
        try {
            count = stream.read(bytes, offset, length);
        } catch (IOException e) {
            throw Members.damaged("zip", e.getMessage(), e);
        }
        if (count >= 0) {
            checksum.update(bytes, offset, count);
        } else if (checksum.getValue() != entry.getCrc()) { // The library does not look.
            throw Members.damaged("zip", "the checksum is wrong", null);
        }
        long taken = ((InputStreamStatistics) stream).getCompressedCount();
        onBytes.accept((int) (taken - counted));
        counted = taken;
        return count;
    }

    @Override
    public void close() throws IOException {
        try (archive) {
            stream.close();
        }
    }
}
