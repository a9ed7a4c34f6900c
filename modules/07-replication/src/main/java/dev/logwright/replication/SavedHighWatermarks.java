package dev.logwright.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.SmallFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The high watermarks on disk, so that a leader that restarts with too few in sync still has something to show its
 * consumers. Nothing is ever cut by them, so the file may be old or lost. After its first line, each is a partition's:
 *
 * <pre>
 * version 1
 * orders-0 5e1f0c1a-8d0e-4b56-9c1d-2f6a7b3c4d5e 1500
 * </pre>
 */
final class SavedHighWatermarks {
    private static final Logger LOG = LoggerFactory.getLogger(SavedHighWatermarks.class);
    private static final String VERSION = "version 1";

    private final Environment environment;
    private final Path file;

    /** Those that were in the file, of logs that have not been opened yet. */
    private final Map<String, Long> unclaimed = new LinkedHashMap<>();

    private CompletableFuture<Void> writing = completedFuture(null);
    private String written = VERSION;

    SavedHighWatermarks(Environment environment, Path dataDirectory) {
        this.environment = environment;
        this.file = dataDirectory.resolve("high-watermarks");
        try {
            List<String> lines = SmallFile.read(environment.disk(), file)
                    .orElse(VERSION)
                    .lines()
                    .toList();
            if (lines.indexOf(VERSION) != 0) {
                throw new IOException(file + " is in a newer format");
            }
            for (String line : lines.subList(1, lines.size())) {
                int space = line.lastIndexOf(' ');
                unclaimed.put(line.substring(0, space), Long.parseLong(line.substring(space + 1)));
            }
        } catch (IOException e) {
            LOG.warn("Starting without the saved high watermarks, which replication will restore: {}", e.getMessage());
        }
    }

    /** Returns what was saved for a log that has just been opened, or 0. */
    long take(TopicPartition partition, UUID topicId) {
        Long offset = unclaimed.remove(key(partition, topicId));
        return offset == null ? 0 : offset;
    }

    /** Writes the file, if it has changed. Trouble with the disk is no failure: the next call tries again. */
    CompletableFuture<Void> save(List<ReplicaLog> logs) {
        if (logs.isEmpty()) {
            return writing;
        }
        var lines = new StringJoiner("\n").add(VERSION);
        logs.forEach(log -> lines.add(key(log.partition(), log.topicId()) + " " + log.highWatermark()));
        String text = lines.toString();
        writing = writing.thenCompose(earlier -> text.equals(written) ? completedFuture(null) : write(text));
        return writing;
    }

    private CompletableFuture<Void> write(String text) {
        return environment
                .loop()
                .offload(() -> {
                    try {
                        SmallFile.replace(environment.disk(), file, text);
                        return true;
                    } catch (IOException e) {
                        LOG.debug("Could not save the high watermarks: {}", e.getMessage());
                        return false;
                    }
                })
                .thenAccept(succeeded -> written = succeeded ? text : "");
    }

    private static String key(TopicPartition partition, UUID topicId) {
        return partition + " " + topicId;
    }
}
