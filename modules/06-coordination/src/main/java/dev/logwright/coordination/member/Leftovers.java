package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Futures;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Failures;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.StorageException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The logs that a starting broker has and should not, because it was down when they were deleted or moved away. One is
 * removed only on evidence: a tombstone for its topic's id, or that very topic with the partition on other brokers.
 */
final class Leftovers {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);

    private final DataDirectory directory;
    private final int self;
    private final Cluster cluster;
    private final Set<Tombstone> deleted;
    private final Set<String> deletedNames = new TreeSet<>();

    Leftovers(DataDirectory directory, int self, Cluster cluster, List<Tombstone> deleted) {
        this.directory = directory;
        this.self = self;
        this.cluster = cluster;
        this.deleted = new LinkedHashSet<>(deleted);
        deleted.forEach(tombstone -> deletedNames.add(tombstone.topic()));
    }

    CompletableFuture<List<Void>> remove() {
        // Even a log that is assigned here may be that of a deleted topic, whose name a new one has taken.
        List<TopicPartition> suspects = directory.partitions().stream()
                .filter(partition -> !isAssigned(partition) || deletedNames.contains(partition.topic()))
                .toList();
        return Futures.each(
                suspects,
                partition -> directory
                        .topicIdOf(partition)
                        .thenCompose(topicId -> settle(partition, topicId))
                        .exceptionally(failure -> {
                            if (!(Failures.cause(failure) instanceof StorageException trouble)) {
                                throw new CompletionException(failure);
                            }
                            LOG.warn("The directory {} is left as it is: {}", partition, trouble.getMessage());
                            return null;
                        }));
    }

    private CompletableFuture<Void> settle(TopicPartition partition, UUID topicId) {
        boolean movedAway =
                !isAssigned(partition) && cluster.topicIdOf(partition).equals(Optional.of(topicId));
        if (movedAway || deleted.contains(new Tombstone(partition.topic(), topicId))) {
            LOG.info(
                    "Removing {}, which was {} while this broker was down",
                    partition,
                    movedAway ? "moved away" : "deleted");
            return directory.deleteLog(partition, topicId);
        }
        if (!isAssigned(partition)) {
            LOG.warn("The directory {} belongs to no topic, and is left as it is", partition);
        }
        return completedFuture(null);
    }

    private boolean isAssigned(TopicPartition partition) {
        return cluster.placementOf(partition)
                .filter(placement -> placement.replicas().contains(self))
                .isPresent();
    }
}
