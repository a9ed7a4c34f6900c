package dev.logwright.soak;

import dev.logwright.scale.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * What a broker holds at one moment.
 *
 * @param heapKib live, after a full collection
 * @param logFiles the files of its data that it has open. It caches them, so they grow with the data, up to a bound
 * @param descriptors all others: sockets, jars, files that have been deleted, and any file that is open a second time
 */
record Footprint(long heapKib, long threads, long logFiles, long descriptors) {
    /** Only every fourth full collection of the serial collector is thorough. The others leave gaps that count as arrays. */
    private static final int COLLECTIONS = 4;

    /** Also writes the table of live objects to a file. Two such files show what has leaked. */
    static Footprint of(long pid, Path data, Path liveObjectsFile) throws IOException, InterruptedException {
        List<String> tables = new ArrayList<>();
        while (tables.size() < COLLECTIONS) {
            tables.add(Usage.liveObjects(pid));
        }
        String liveObjects = Collections.min(tables, Comparator.comparingLong(Usage::totalBytes));
        Files.writeString(liveObjectsFile, liveObjects);
        List<Path> open = Usage.descriptors(pid);
        long logFiles = countLogFiles(open, data.toRealPath());
        return new Footprint(Usage.totalBytes(liveObjects) >> 10, Usage.threads(pid), logFiles, open.size() - logFiles);
    }

    static long countLogFiles(List<Path> open, Path data) {
        return open.stream()
                .filter(file -> file.startsWith(data) && !file.toString().endsWith(" (deleted)"))
                .distinct()
                .count();
    }
}
