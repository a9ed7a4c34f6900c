package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Node;
import dev.logwright.coordination.znode.Registration;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.SmallFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a broker's process, and the note by which a run that ends cleanly vouches for the logs to the next:
 *
 * <pre>
 * format=1
 * 5e1f0c1a-8d0e-4b56-9c1d-2f6a7b3c4d5e     the incarnation that wrote it
 * orders-0                                 each partition that it had
 * </pre>
 *
 * <p>A note that is missing, damaged or in another format only means that the logs are not trusted, which is always safe.
 */
final class Incarnation {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final String FILE_NAME = "clean.shutdown";
    private static final String FORMAT = "format=1";

    private final Environment environment;
    private final DataDirectory directory;
    private final Path note;
    private final UUID id;
    private @Nullable Registration registration;

    Incarnation(Environment environment, DataDirectory directory) {
        this.environment = environment;
        this.directory = directory;
        this.note = directory.path().resolve(FILE_NAME);
        this.id = new UUID(environment.random().nextLong(), environment.random().nextLong());
    }

    /** Gives what to register. The first time, the last run's note is durably removed, so that it cannot outlast a crash. */
    CompletableFuture<Registration> registration(Node self) {
        if (registration != null) {
            return completedFuture(registration);
        }
        UUID directoryId = directory.directoryId().orElseThrow();
        Set<String> present = new TreeSet<>(partitionNames());
        return environment
                .loop()
                .offload(() -> {
                    UUID resumes = vouchedFor(present);
                    environment.disk().delete(note);
                    environment.disk().syncDirectory(directory.path());
                    return new Registration(self.address(), self.rack(), directoryId, id, resumes);
                })
                .thenApply(first -> {
                    registration = first;
                    return first;
                });
    }

    /** Leaves the note. Every log must have been synced and closed. */
    CompletableFuture<Void> endCleanly() {
        String text = String.join(
                "\n",
                Stream.concat(Stream.of(FORMAT, id.toString()), partitionNames().stream())
                        .toList());
        return environment.loop().offload(() -> {
            try {
                SmallFile.replace(environment.disk(), note, text);
            } catch (IOException e) {
                LOG.warn("Could not write {}, so this will count as a crash: {}", note, e.getMessage());
            }
            return null;
        });
    }

    private @Nullable UUID vouchedFor(Set<String> present) {
        try {
            List<String> lines =
                    SmallFile.read(environment.disk(), note).orElse("").lines().toList();
            boolean whole = lines.size() >= 2
                    && lines.get(0).equals(FORMAT)
                    && present.containsAll(lines.subList(2, lines.size()));
            return whole ? UUID.fromString(lines.get(1)) : null;
        } catch (IOException e) {
            LOG.warn("The last shutdown counts as a crash: {}", e.getMessage());
            return null;
        }
    }

    private List<String> partitionNames() {
        return directory.partitions().stream().map(TopicPartition::toString).toList();
    }
}
