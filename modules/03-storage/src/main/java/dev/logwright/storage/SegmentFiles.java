package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The three files of a segment. They are named by its base offset in twenty digits, so that they sort in order.
 *
 * <pre>
 * 00000000000000000120.log             a segment of the log, beside its .index and .timeindex
 * 00000000000000000120.log.3.swap      compaction's replacement for it, of generation 3
 * 00000000000000000120.log.7.deleted   one that has left the log, and waits for its last reader
 * </pre>
 */
record SegmentFiles(Path log, Path offsetIndex, Path timeIndex) {
    private static final Pattern ANY =
            Pattern.compile("[0-9]{20}\\.(log|index|timeindex)(\\.[0-9]+\\.(swap|deleted))?");

    static SegmentFiles of(Path directory, long baseOffset) {
        return named(directory, baseOffset, "");
    }

    static SegmentFiles swap(Path directory, long baseOffset, long generation) {
        return named(directory, baseOffset, "." + generation + ".swap");
    }

    static SegmentFiles deleted(Path directory, long baseOffset, long number) {
        return named(directory, baseOffset, "." + number + ".deleted");
    }

    /** Tells whether a file has any of the names above. Recovery removes no others. */
    static boolean isSegmentFile(Path file) {
        return ANY.matcher(Disks.name(file)).matches();
    }

    static String digits(long offset) {
        return String.format(Locale.ROOT, "%020d", offset);
    }

    /** Returns, in order, the offsets in the names that are twenty digits and then {@code extension}. */
    static NavigableSet<Long> offsetsIn(List<Path> files, String extension) {
        // Only numbers that are sure to fit in a long.
        Pattern pattern = Pattern.compile("(0[0-8][0-9]{18})" + Pattern.quote(extension));
        var offsets = new TreeSet<Long>();
        for (Path file : files) {
            Matcher name = pattern.matcher(Disks.name(file));
            if (name.matches()) {
                offsets.add(Long.parseLong(name.group(1)));
            }
        }
        return offsets;
    }

    /** The log comes last, so that making the files in this order leaves no segment behind if it fails. */
    List<Path> all() {
        return List.of(offsetIndex, timeIndex, log);
    }

    void create(Disk disk) throws IOException {
        for (Path file : all()) {
            Disks.create(disk, file).close();
        }
    }

    void sync(Disk disk) throws IOException {
        for (Path file : all()) {
            Disks.sync(disk, file);
        }
    }

    /** Renames those of the files that exist, since a crash may have come after the first. */
    void renameTo(Disk disk, SegmentFiles target) throws IOException {
        for (int i = 0; i < all().size(); i++) {
            if (disk.exists(all().get(i))) {
                disk.rename(all().get(i), target.all().get(i));
            }
        }
    }

    void delete(Disk disk) throws IOException {
        for (Path file : all()) {
            disk.delete(file);
        }
    }

    /** Deletes the files so that not even a loss of power brings them back. */
    void deleteDurably(Disk disk) throws IOException {
        delete(disk);
        disk.syncDirectory(Disks.parent(log));
    }

    private static SegmentFiles named(Path directory, long baseOffset, String suffix) {
        String stem = digits(baseOffset);
        return new SegmentFiles(
                directory.resolve(stem + ".log" + suffix),
                directory.resolve(stem + ".index" + suffix),
                directory.resolve(stem + ".timeindex" + suffix));
    }
}
