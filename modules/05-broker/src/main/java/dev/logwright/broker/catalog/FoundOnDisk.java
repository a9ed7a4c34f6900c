package dev.logwright.broker.catalog;

import dev.logwright.broker.Futures;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Disk;
import dev.logwright.storage.DataDirectory;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a starting broker finds: its list of topics and its partitions' directories, which may not agree. */
final class FoundOnDisk {
    private static final Logger LOG = LoggerFactory.getLogger(StandaloneCatalog.class);

    private final DataDirectory directory;
    private final SortedMap<String, Topic> topics = new TreeMap<>();
    private final SortedMap<String, Topic> deleted = new TreeMap<>();

    private FoundOnDisk(DataDirectory directory, CatalogFile file) {
        this.directory = directory;
        file.topics().forEach(topic -> topics.put(topic.name(), topic));
        file.deleted().forEach(topic -> deleted.put(topic.name(), topic));
    }

    static FoundOnDisk read(Disk disk, DataDirectory directory, int brokerId) throws IOException {
        if (directory.isClusterMember()) {
            throw new IOException(directory.path() + " belongs to the cluster " + directory.clusterId()
                    + ", which keeps its topics in ZooKeeper. Set zookeeper.connect, or log.dirs to another directory");
        }
        var file = CatalogFile.read(disk, directory.path(), brokerId);
        if (file.isEmpty() && !directory.partitions().isEmpty()) {
            throw new IOException(directory.path() + " holds partitions, but " + CatalogFile.NAME
                    + ", which lists their topics, is missing. Restore it from a backup");
        }
        var found = new FoundOnDisk(directory, file.orElse(new CatalogFile(List.of(), List.of())));
        found.reportMissingDirectories();
        return found;
    }

    SortedMap<String, Topic> topics() {
        return topics;
    }

    /** Removes the logs of topics whose deletion a crash interrupted. Any other log of no topic is only reported. */
    CompletableFuture<List<Void>> finishDeletions() {
        return Futures.each(directory.partitions(), partition -> {
            Topic doomed = deleted.get(partition.topic());
            if (doomed != null) {
                return directory.deleteLog(partition, doomed.id());
            }
            if (!topics.containsKey(partition.topic())) {
                LOG.warn("The directory {} belongs to no topic, and is left as it is", partition);
            }
            return CompletableFuture.completedFuture(null);
        });
    }

    private void reportMissingDirectories() {
        var present = new TreeSet<>(directory.partitions());
        for (Topic topic : topics.values()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                var partition = new TopicPartition(topic.name(), index);
                if (!present.contains(partition)) {
                    LOG.warn(
                            "{} has no directory, and starts empty. Unless the broker died while making it, its records are lost",
                            partition);
                }
            }
        }
    }
}
