package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.AlreadyLockedException;
import dev.logwright.runtime.Disk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The directory in which one broker keeps its logs, and which no other process may use meanwhile. Call it on the loop.
 * Opening, deleting and closing happen in the order in which they were asked for, and their futures fail with a {@link
 * StorageException}.
 */
public final class DataDirectory {
    private record OpenLog(UUID topicId, Log log) {}

    private final Shared shared;
    private final Path root;
    private final Closeable lock;
    private final PartitionDirectories directories;
    private final Lane changes;

    /** Erasing a deleted log's files can take long, so it has its own lane, and holds up none of the changes. */
    private final Lane erasures;

    private final Map<TopicPartition, OpenLog> logs = new TreeMap<>();

    /** Exactly as they are spelled. Asking the disk would, on Windows and macOS, take "Orders-0" for "orders-0". */
    private final SortedSet<TopicPartition> partitions;

    private MetaProperties meta;
    private boolean closed;

    private DataDirectory(Environment environment, Path root, Closeable lock, int brokerId) throws IOException {
        shared = Shared.of(environment);
        this.root = root;
        this.lock = lock;
        meta = MetaProperties.load(environment, root, brokerId);
        directories = new PartitionDirectories(shared.disk(), root);
        partitions = directories.scan();
        changes = new Lane(shared.loop());
        erasures = new Lane(shared.loop());
    }

    /**
     * Opens a data directory, or makes one for a new cluster. This waits for the disk, so do it before serving.
     *
     * @throws StorageException if it is in use, in a newer format, another broker's or Apache Kafka's, or unreadable
     */
    public static DataDirectory open(Environment environment, Path path, int brokerId) {
        Disk disk = environment.disk();
        try {
            disk.createDirectories(path);
            MetaProperties.checkFormat(disk, path);
            Closeable lock = disk.lock(path.resolve(".lock"));
            try {
                return new DataDirectory(environment, path, lock, brokerId);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (AlreadyLockedException e) {
            throw new StorageException(
                    path + " is locked by another broker. Stop that one, or set log.dirs to another directory", e);
        } catch (IOException e) {
            throw new StorageException(
                    "Cannot use the data directory " + path + ": " + StorageException.describe(e), e);
        }
    }

    public Path path() {
        return root;
    }

    public String clusterId() {
        return meta.clusterId();
    }

    /** Whether {@link #joinCluster} has ever been called on this directory. */
    public boolean isClusterMember() {
        return directoryId().isPresent();
    }

    /** Returns the id under which this directory joined a cluster, if it has. */
    public Optional<UUID> directoryId() {
        return meta.directoryId();
    }

    /** Durably makes this a directory of the cluster with that id, for good. */
    public CompletableFuture<Void> joinCluster(String clusterId, UUID directoryId) {
        var joined = new MetaProperties(meta.brokerId(), clusterId, Optional.of(directoryId));
        return change(() -> offload(root, () -> {
                    joined.write(shared.disk(), root);
                    return joined;
                }))
                .thenAccept(written -> meta = written);
    }

    /** Reads the id of the topic that one of the {@link #partitions} was made for. */
    public CompletableFuture<UUID> topicIdOf(TopicPartition partition) {
        return change(() -> offload(partition, () -> directories.topicId(partition)));
    }

    /** Returns the partitions that have a directory here, whether or not their logs are open. */
    public List<TopicPartition> partitions() {
        return List.copyOf(partitions);
    }

    /**
     * Recovers a partition's log, or durably makes an empty one. A directory of that name with another topic id is set
     * aside. A log that is open and online already is returned as it is.
     *
     * <p>A log that cannot be recovered comes back offline. The future fails only if a new one could not be made.
     *
     * @param onOffline hears the reason, in a task of its own, if the log is or ever goes offline
     * @throws IllegalArgumentException if the topic's name is not legal
     */
    public CompletableFuture<Log> openLog(
            TopicPartition partition, UUID topicId, LogConfig config, Consumer<String> onOffline) {
        Path directory = directories.of(partition);
        return change(() -> {
            OpenLog open = logs.get(partition);
            if (open != null && open.topicId().equals(topicId) && open.log().isUsable()) {
                return completedFuture(open.log());
            }
            var loader = new LogLoader(shared.disk(), directories);
            boolean known = partitions.contains(partition);
            long now = shared.clock().wallMillis();
            return shut(partition, Log::close)
                    .thenCompose(shut -> offload(partition, () -> loader.load(partition, topicId, known, config, now)))
                    // Even a failure may have set the old directory aside. A success lists the partition again below.
                    .whenComplete((loaded, notMade) -> partitions.remove(partition))
                    .thenApply(loaded -> {
                        LogParts parts = LogParts.of(shared, directory, loaded.checkpoint(), onOffline);
                        loaded.failure().ifPresent(parts.guard()::failed);
                        var log = new Log(parts, config, loaded.report());
                        partitions.add(partition);
                        logs.put(partition, new OpenLog(topicId, log));
                        return log;
                    });
        });
    }

    /**
     * Durably deletes a partition's log, open or not. One with another topic id is left alone if it is open, and
     * otherwise set aside. The name is free when the future completes; the space comes back a little later.
     */
    public CompletableFuture<Void> deleteLog(TopicPartition partition, UUID topicId) {
        return change(() -> {
            OpenLog open = logs.get(partition);
            if (!partitions.contains(partition)
                    || (open != null && !open.topicId().equals(topicId))) {
                return completedFuture(null);
            }
            return shut(partition, Log::abandon)
                    .thenCompose(shut -> offload(partition, () -> directories.delete(partition, topicId)))
                    .thenAccept(remains -> {
                        partitions.remove(partition);
                        remains.ifPresent(this::eraseLater);
                    });
        });
    }

    /** Closes every log, and then gives up the lock, even if one of them failed to close. */
    public CompletableFuture<Void> close() {
        return changes.run(() -> {
            closed = true;
            CompletableFuture<Void> all = CompletableFuture.allOf(
                    logs.values().stream().map(open -> open.log().close()).toArray(CompletableFuture<?>[]::new));
            logs.clear();
            return all.exceptionally(failure -> null)
                    .thenCompose(logsClosed -> erasures.run(() -> offload(root, this::unlock)))
                    .thenCompose(unlocked -> all);
        });
    }

    /** Runs a job after the changes that were asked for before it, unless one of those was {@link #close}. */
    private <T> CompletableFuture<T> change(Supplier<CompletableFuture<T>> job) {
        return changes.run(() -> closed ? failedFuture(new StorageException(root + " is closed")) : job.get());
    }

    /**
     * Closes or abandons a partition's log, if it is open. A failure is ignored: the log has reported it already, and
     * is recovered like any other.
     */
    private CompletableFuture<Void> shut(TopicPartition partition, Function<Log, CompletableFuture<Void>> how) {
        OpenLog open = logs.remove(partition);
        return open == null ? completedFuture(null) : how.apply(open.log()).exceptionally(failure -> null);
    }

    private void eraseLater(Path directory) {
        shared.loop().when(erasures.run(() -> shared.loop().offload(() -> directories.erase(directory))), erased -> {});
    }

    private boolean unlock() throws IOException {
        lock.close();
        return true;
    }

    /** Turns trouble with the disk into a {@link StorageException} that names {@code subject}. */
    private <T> CompletableFuture<T> offload(Object subject, Callable<T> work) {
        return shared.loop().offload(work).exceptionallyCompose(failure -> {
            Throwable cause = Failures.cause(failure);
            return failedFuture(
                    cause instanceof IOException
                            ? new StorageException(subject + ": " + StorageException.describe(cause), cause)
                            : cause);
        });
    }
}
