package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;

/**
 * The log's start offset, as the name of an empty file such as {@code 00000000000000000120.start}. Retention must record
 * the new start before it deletes anything, and must work on a disk that is full. A rename needs no space.
 */
final class StartMarker {
    private static final String EXTENSION = ".start";

    private StartMarker() {}

    static long read(List<Path> files) {
        NavigableSet<Long> offsets = SegmentFiles.offsetsIn(files, EXTENSION);
        return offsets.isEmpty() ? 0 : offsets.last();
    }

    static Path path(Path directory, long offset) {
        return directory.resolve(SegmentFiles.digits(offset) + EXTENSION);
    }

    static void move(Disk disk, Path directory, long to) throws IOException {
        Path from = path(directory, read(disk.list(directory)));
        if (!disk.exists(from)) {
            Disks.create(disk, path(directory, to)).close();
        } else if (!from.equals(path(directory, to))) {
            disk.rename(from, path(directory, to));
        }
        disk.syncDirectory(directory);
    }
}
