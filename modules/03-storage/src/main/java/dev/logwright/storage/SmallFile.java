package dev.logwright.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * A text file that is replaced whole: after any crash it holds either the old text or the new. Its last line is a
 * checksum of all before it, such as {@code #crc32c=1a2b3c4d}. These methods are slow, so offload them while serving.
 */
public final class SmallFile {
    private static final String CHECKSUM_LABEL = "\n#crc32c=";
    private static final int MAX_BYTES = 32 << 20;

    private SmallFile() {}

    /** Replaces or makes the file, durably. Two calls for one file must not overlap. */
    public static void replace(Disk disk, Path file, String text) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".tmp");
        write(disk, draft, text);
        disk.rename(draft, file);
        disk.syncDirectory(Disks.parent(file));
    }

    /**
     * Returns the text that was last put there, or nothing if there is no such file.
     *
     * @throws IOException also if the checksum is wrong
     */
    public static Optional<String> read(Disk disk, Path file) throws IOException {
        if (!disk.exists(file)) {
            return Optional.empty();
        }
        String whole = readUnchecked(disk, file);
        String text = whole.substring(0, Math.max(0, whole.lastIndexOf(CHECKSUM_LABEL)));
        if (!whole.equals(withChecksum(text))) {
            throw new DamageException(file, "is damaged or was edited: its checksum is wrong");
        }
        return Optional.of(text);
    }

    /** Writes and syncs the file in place, which is safe only while nothing relies on it. */
    static void write(Disk disk, Path file, String text) throws IOException {
        ByteBuffer bytes = UTF_8.encode(withChecksum(text));
        if (bytes.remaining() > MAX_BYTES) {
            throw new RefusedException(file + " would be larger than " + MAX_BYTES + " bytes");
        }
        try (DiskFile out = Disks.create(disk, file)) {
            try {
                out.write(bytes, 0);
            } catch (IOException e) {
                out.truncate(0);
                throw new RefusedException(e);
            }
            out.sync();
        }
    }

    /** Returns all the file's text, for a file that may be some other program's. */
    static String readUnchecked(Disk disk, Path file) throws IOException {
        try (DiskFile in = Disks.openToRead(disk, file)) {
            if (in.size() > MAX_BYTES) {
                throw new DamageException(file, "is larger than " + MAX_BYTES + " bytes");
            }
            ByteBuffer bytes = ByteBuffer.allocate((int) in.size());
            in.read(bytes, 0);
            return new String(bytes.array(), UTF_8);
        }
    }

    /** Returns the value from a line of the form {@code key=value}. */
    static Optional<String> property(String text, String key) {
        return text.lines()
                .filter(line -> line.startsWith(key + "="))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst();
    }

    private static String withChecksum(String text) {
        var crc = new CRC32C();
        crc.update(text.getBytes(UTF_8));
        return text + CHECKSUM_LABEL + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }
}
