package dev.logwright.storage;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The slow part of opening a log, which runs away from the loop. */
final class LogLoader {
    private static final Logger LOG = LoggerFactory.getLogger(Log.class);

    /** A log as it was found, or the failure that keeps it offline. */
    record Loaded(Checkpoint checkpoint, RecoveryReport report, Optional<IOException> failure) {}

    private final Disk disk;
    private final PartitionDirectories directories;

    LogLoader(Disk disk, PartitionDirectories directories) {
        this.disk = disk;
        this.directories = directories;
    }

    /**
     * Throws only if a new log was needed and could not be made.
     *
     * @param known whether the data directory lists the partition. The disk alone cannot say: on Windows and macOS it
     *     would find a topic whose name differs in case
     */
    Loaded load(TopicPartition partition, UUID topicId, boolean known, LogConfig config, long now) throws IOException {
        if (disk.exists(directories.of(partition)) && (known || directories.finishCreating(partition))) {
            Optional<Loaded> existing = loadExisting(partition, topicId, config, now);
            if (existing.isPresent()) {
                return existing.get();
            }
        }
        directories.create(partition, topicId);
        return new Loaded(Checkpoint.NEW_LOG, RecoveryReport.NOTHING, Optional.empty());
    }

    /** Returns nothing if the directory was another topic's, and has been set aside. */
    private Optional<Loaded> loadExisting(TopicPartition partition, UUID topicId, LogConfig config, long now) {
        Path directory = directories.of(partition);
        var report = new RecoveryReport.Builder();
        try {
            boolean salvage = Salvage.isRequested(disk, directory);
            if (salvage) {
                directories.claim(partition, topicId);
            }
            UUID found = directories.topicId(partition);
            if (!found.equals(topicId)) {
                directories.setAside(partition, found);
                return Optional.empty();
            }
            if (salvage) {
                new Salvage(disk, directory, config.indexIntervalBytes(), now, report).run();
            }
            Checkpoint recovered = new Recovery(disk, directory, config.indexIntervalBytes(), now, report).run();
            return Optional.of(new Loaded(recovered, announce(partition, report.build()), Optional.empty()));
        } catch (IOException e) {
            // A plain IOException takes the log offline. A refusal would not, but a log that was not recovered must
            // never serve.
            var failure = new IOException(StorageException.describe(e), e);
            return Optional.of(
                    new Loaded(Checkpoint.NEW_LOG, announce(partition, report.build()), Optional.of(failure)));
        }
    }

    private static RecoveryReport announce(TopicPartition partition, RecoveryReport report) {
        if (report.verifiedBytes() > 0) {
            LOG.info("Recovery of {} verified {} bytes", partition, report.verifiedBytes());
        }
        report.repairs().forEach(repair -> LOG.warn("Recovery of {} {}", partition, repair));
        return report;
    }
}
