package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.message.Poll;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.SmallFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How often this broker has seen each topic's assignment change. A ZooKeeper that has counted fewer was restored from an
 * older backup. It names replicas that have since been deleted, and to obey it would delete those that took their place.
 *
 * <pre>
 * format=1
 * 5e1f0c1a-8d0e-4b56-9c1d-2f6a7b3c4d5e 2     the id and the count of each topic whose assignment has changed
 * </pre>
 */
final class PlanVersions {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final String FORMAT = "format=1";

    private final Environment environment;
    private final Path file;
    private Map<UUID, Integer> seen = new TreeMap<>();
    private Map<UUID, Integer> saved = seen;

    /** This waits for the disk, so do it before serving. */
    PlanVersions(Environment environment, Path dataDirectory) {
        this.environment = environment;
        this.file = dataDirectory.resolve("plan-versions");
        try {
            List<String> lines = SmallFile.read(environment.disk(), file)
                    .orElse(FORMAT)
                    .lines()
                    .toList();
            if (lines.indexOf(FORMAT) != 0) {
                throw new IOException(file + " is in a newer format");
            }
            for (String line : lines.subList(1, lines.size())) {
                int space = line.indexOf(' ');
                seen.put(UUID.fromString(line.substring(0, space)), Integer.valueOf(line.substring(space + 1)));
            }
        } catch (IOException e) {
            LOG.warn("This broker cannot tell whether ZooKeeper was restored from an older backup: {}", e.getMessage());
        }
    }

    /**
     * Takes note of a state before the broker acts on it. A full disk is no failure: the next state tries again.
     *
     * @throws JoinException if the state is from before one that this broker has acted on
     */
    CompletableFuture<Void> witness(Poll.Response state) {
        Map<UUID, Integer> next = state.whole() ? new TreeMap<>() : new TreeMap<>(seen);
        state.deleted().forEach(tombstone -> next.remove(tombstone.topicId()));
        for (Poll.TopicEntry topic : state.topics()) {
            if (topic.planVersion() < seen.getOrDefault(topic.id(), 0)) {
                throw new JoinException("ZooKeeper has an earlier assignment of the topic " + topic.name()
                        + " than this broker has acted on, as if it was restored from an older backup. Restore a newer"
                        + " one. Or move each partition's directory to the brokers that ZooKeeper names, and delete "
                        + file + ", after which this broker removes the logs that are not assigned to it");
            }
            if (topic.planVersion() > 0) {
                next.put(topic.id(), topic.planVersion());
            }
        }
        seen = next;
        return next.equals(saved) ? completedFuture(null) : save(next);
    }

    private CompletableFuture<Void> save(Map<UUID, Integer> versions) {
        var lines = new StringJoiner("\n").add(FORMAT);
        versions.forEach((topicId, version) -> lines.add(topicId + " " + version));
        return environment
                .loop()
                .offload(() -> {
                    try {
                        SmallFile.replace(environment.disk(), file, lines.toString());
                        return true;
                    } catch (IOException e) {
                        LOG.warn("Could not write {}: {}", file, e.getMessage());
                        return false;
                    }
                })
                .thenAccept(succeeded -> saved = succeeded ? versions : saved);
    }
}
