package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * The files that were used last, kept open. Everything else is opened again when needed, so the number of handles does
 * not grow with the number of segments. One thread uses it: the loop has one for all logs, and offloaded work makes its
 * own.
 */
final class OpenFiles implements Closeable {
    private static final int CAPACITY = 512;

    private final Disk disk;
    private final Map<Path, DiskFile> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    OpenFiles(Disk disk) {
        this.disk = disk;
    }

    /** Lends an existing file for the task at hand. Do not close it, and do not keep it. */
    DiskFile get(Path path) throws IOException {
        DiskFile file = leastRecentFirst.get(path);
        if (file == null) {
            if (leastRecentFirst.size() == CAPACITY) {
                close(leastRecentFirst.keySet().iterator().next());
            }
            file = Disks.openExisting(disk, path);
            leastRecentFirst.put(path, file);
        }
        return file;
    }

    /** Closes a file if it is open, so that it can be renamed or deleted. */
    void close(Path path) {
        DiskFile file = leastRecentFirst.remove(path);
        if (file != null) {
            try {
                file.close();
            } catch (IOException e) {
                // The handle is gone either way, and nothing relies on a close for durability.
                LoggerFactory.getLogger(OpenFiles.class).warn("Could not close {}", path, e);
            }
        }
    }

    void closeAllIn(Path directory) {
        List.copyOf(leastRecentFirst.keySet()).stream()
                .filter(path -> path.startsWith(directory))
                .forEach(this::close);
    }

    @Override
    public void close() {
        List.copyOf(leastRecentFirst.keySet()).forEach(this::close);
    }
}
