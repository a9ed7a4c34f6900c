package dev.logwright.storage;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes, finds and removes the directories of partitions. Each appears or disappears by one rename, so none is ever seen
 * half made or half deleted. The other names are built from the topic's id, since its name may leave no room to add to.
 *
 * <pre>
 * orders-2             partition 2 of the topic "orders"
 * TOPIC-ID-2.new       one that is being made
 * TOPIC-ID-2.deleted   one that is being deleted
 * TOPIC-ID-2.stray     one that belongs to an earlier topic of the same name; only the operator removes it
 * </pre>
 */
final class PartitionDirectories {
    private static final Logger LOG = LoggerFactory.getLogger(DataDirectory.class);
    private static final String IDENTITY = "partition.properties";
    private static final Pattern PARTITION = Pattern.compile("(.+)-(0|[1-9][0-9]{0,8})");
    private static final Pattern UNFINISHED = Pattern.compile("[0-9a-f-]{36}-[0-9]+(\\.[0-9]+)?\\.(new|deleted)");

    private final Disk disk;
    private final Path root;

    /** Those that were made, but whose names could not be synced. Directories are made one at a time. */
    private final SortedSet<TopicPartition> unsynced = new TreeSet<>();

    PartitionDirectories(Disk disk, Path root) {
        this.disk = disk;
        this.root = root;
    }

    /** Returns the partitions that have a directory, and clears away those that were being made or deleted. */
    SortedSet<TopicPartition> scan() throws IOException {
        disk.syncDirectory(root);
        var found = new TreeSet<TopicPartition>();
        for (Path entry : disk.list(root)) {
            Matcher name = PARTITION.matcher(Disks.name(entry));
            if (UNFINISHED.matcher(Disks.name(entry)).matches()) {
                erase(entry);
            } else if (name.matches() && TopicName.problem(name.group(1)).isEmpty() && disk.isDirectory(entry)) {
                found.add(new TopicPartition(name.group(1), Integer.parseInt(name.group(2))));
            }
        }
        return found;
    }

    Path of(TopicPartition partition) {
        TopicName.problem(partition.topic()).ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
        if (partition.partition() < 0) {
            throw new IllegalArgumentException("there is no partition " + partition.partition());
        }
        return root.resolve(partition.toString());
    }

    UUID topicId(TopicPartition partition) throws IOException {
        Path file = of(partition).resolve(IDENTITY);
        return SmallFile.read(disk, file)
                .flatMap(text -> SmallFile.property(text, "topic.id"))
                .map(UUID::fromString)
                .orElseThrow(() -> new DamageException(file, "is missing"));
    }

    /** Gives a directory that has lost its identity this one. */
    void claim(TopicPartition partition, UUID topicId) throws IOException {
        try {
            topicId(partition);
        } catch (DamageException lost) {
            SmallFile.replace(disk, of(partition).resolve(IDENTITY), identity(partition, topicId));
        }
    }

    void create(TopicPartition partition, UUID topicId) throws IOException {
        if (disk.exists(of(partition))) {
            throw new RefusedException(of(partition) + " is taken, perhaps by a topic whose name differs only in case");
        }
        Path draft = freeName(partition, topicId, "new");
        try {
            disk.createDirectories(draft);
            SmallFile.write(disk, draft.resolve(IDENTITY), identity(partition, topicId));
            SmallFile.write(disk, draft.resolve(Checkpoint.FILE_NAME), Checkpoint.NEW_LOG.text());
            Disks.create(disk, StartMarker.path(draft, 0)).close();
            SegmentFiles.of(draft, 0).create(disk);
            disk.syncDirectory(draft);
            disk.rename(draft, of(partition));
        } catch (IOException e) {
            erase(draft);
            throw new RefusedException(e);
        }
        unsynced.add(partition);
        finishCreating(partition);
    }

    /** Takes the last step of {@link #create}, if that is still to be done, and tells whether it was. */
    boolean finishCreating(TopicPartition partition) throws IOException {
        if (unsynced.contains(partition)) {
            disk.syncDirectory(root);
        }
        return unsynced.remove(partition);
    }

    void setAside(TopicPartition partition, UUID itsTopicId) throws IOException {
        Path stray = moveAway(partition, itsTopicId, "stray");
        LOG.warn("{} may hold another topic's records, which are now in {}", of(partition), stray);
    }

    /** Frees a partition's name, and returns what is left to {@link #erase}. What may be another topic's is kept. */
    Optional<Path> delete(TopicPartition partition, UUID topicId) throws IOException {
        if (!disk.exists(of(partition))) {
            return Optional.empty();
        }
        try {
            UUID found = topicId(partition);
            if (found.equals(topicId)) {
                return Optional.of(moveAway(partition, topicId, "deleted"));
            }
            setAside(partition, found);
        } catch (DamageException whoseIsUnknown) {
            setAside(partition, topicId);
        }
        return Optional.empty();
    }

    /** Returns whether it worked. A failure here costs only space, and the next start tries again. */
    boolean erase(Path directory) {
        try {
            Disks.deleteTree(disk, directory);
            return true;
        } catch (IOException e) {
            LOG.warn("Could not delete {}: {}", directory, StorageException.describe(e));
            return false;
        }
    }

    private Path moveAway(TopicPartition partition, UUID topicId, String extension) throws IOException {
        Path target = freeName(partition, topicId, extension);
        disk.rename(of(partition), target);
        disk.syncDirectory(root);
        return target;
    }

    private Path freeName(TopicPartition partition, UUID topicId, String extension) {
        String stem = topicId + "-" + partition.partition() + ".";
        Path path = root.resolve(stem + extension);
        for (int number = 2; disk.exists(path); number++) {
            path = root.resolve(stem + number + "." + extension);
        }
        return path;
    }

    private static String identity(TopicPartition partition, UUID topicId) {
        return "topic=" + partition.topic() + "\npartition=" + partition.partition() + "\ntopic.id=" + topicId;
    }
}
