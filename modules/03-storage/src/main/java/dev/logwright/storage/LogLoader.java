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

    /** Throws only if a new log was needed and could not be made. */
    Loaded load(TopicPartition partition, UUID topicId, boolean exists, LogConfig config, long now) throws IOException {
        Path directory = directories.of(partition);
        if (disk.exists(directory) && (exists || directories.finishCreating(partition))) {
            var report = new RecoveryReport.Builder();
            try {
                boolean salvage = Salvage.isRequested(disk, directory);
                if (salvage) {
                    directories.claim(partition, topicId);
                }
                UUID found = directories.topicId(partition);
                if (found.equals(topicId)) {
                    if (salvage) {
                        new Salvage(disk, directory, config.indexIntervalBytes(), now, report).run();
                    }
                    Checkpoint recovered =
                            new Recovery(disk, directory, config.indexIntervalBytes(), now, report).run();
                    return new Loaded(recovered, announce(partition, report.build()), Optional.empty());
                }
                directories.setAside(partition, found);
            } catch (IOException e) {
                // Even a mere refusal leaves a log that was not recovered, and so must not serve.
                var failure = new IOException(StorageException.describe(e), e);
                return new Loaded(Checkpoint.NEW_LOG, announce(partition, report.build()), Optional.of(failure));
            }
        }
        directories.create(partition, topicId);
        return new Loaded(Checkpoint.NEW_LOG, RecoveryReport.NOTHING, Optional.empty());
    }

    private static RecoveryReport announce(TopicPartition partition, RecoveryReport report) {
        if (report.verifiedBytes() > 0) {
            LOG.info("Recovery of {} verified {} bytes", partition, report.verifiedBytes());
        }
        report.repairs().forEach(repair -> LOG.warn("Recovery of {} {}", partition, repair));
        return report;
    }
}
