package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The groups that hash to one partition of {@code __consumer_offsets}, under one leader epoch. */
final class Shard implements CoordinatorShard {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);

    /** Few enough to fit a batch of the usual limit, however long their keys are. */
    private static final int TOMBSTONES_PER_BATCH = 250;

    /** Roughly what the objects of a group with no members take. */
    private static final int GROUP_BYTES = 1_000;

    private final Environment environment;
    private final GroupSettings settings;
    private final OffsetsLog log;

    /** The groups that have members, or something else that is not in the log. */
    private final Map<String, Group> active = new TreeMap<>();

    Shard(Environment environment, GroupSettings settings, OffsetsLog log) {
        this.environment = environment;
        this.settings = settings;
        this.log = log;
        log.load(this::restore);
    }

    OffsetsLog log() {
        return log;
    }

    /**
     * Returns a group. One that is not active has no members, and is made afresh from the log for this one use: so asking
     * about a group costs no memory. Call {@link #activate} before giving it a member.
     */
    Group group(String groupId) {
        // First, because it refuses if the shard cannot serve any group.
        GroupStore store = log.store();
        Group group = active.get(groupId);
        return group != null
                ? group
                : newGroup(groupId, store.generation(groupId).orElse(Generation.NONE));
    }

    void activate(Group group) {
        active.put(group.id(), group);
    }

    boolean isActive(String groupId) {
        return active.containsKey(groupId);
    }

    boolean has(String groupId) {
        GroupStore store = log.store();
        return isActive(groupId)
                || store.generation(groupId).isPresent()
                || !store.offsets(groupId).isEmpty();
    }

    SortedSet<String> groupIds() {
        SortedSet<String> ids = log.store().groupIds();
        ids.addAll(active.keySet());
        return ids;
    }

    /** Returns the partitions in which a group has an offset, or will have if the writes under way are committed. */
    SortedSet<TopicPartition> partitionsOf(String groupId) {
        var partitions = new TreeSet<>(log.store().offsets(groupId).keySet());
        log.unsettled().forEach(record -> {
            if (record instanceof GroupRecord.OfOffset offset
                    && offset.groupId().equals(groupId)) {
                partitions.add(offset.partition());
            }
        });
        return partitions;
    }

    /** Writes tombstones a batch at a time. It asks for them afresh each time, because a commit may come in between. */
    CompletableFuture<Void> delete(Supplier<Stream<GroupRecord>> tombstones) {
        List<GroupRecord> batch = tombstones.get().limit(TOMBSTONES_PER_BATCH).toList();
        if (batch.isEmpty()) {
            return completedFuture(null);
        }
        CompletableFuture<Void> written = log.write(batch);
        return batch.size() < TOMBSTONES_PER_BATCH
                ? written
                : written.thenCompose(done -> nextTurn()).thenCompose(turn -> delete(tombstones));
    }

    @Override
    public int epoch() {
        return log.epoch();
    }

    @Override
    public long sizeInBytes() {
        return log.sizeInBytes()
                + active.values().stream()
                        .mapToLong(group -> GROUP_BYTES
                                + Sizes.of(group.id())
                                + group.roster().sizeInBytes())
                        .sum();
    }

    @Override
    public void close() {
        log.close();
        active.values().forEach(Group::close);
    }

    private void restore(GroupStore store) {
        for (String groupId : store.groupIds()) {
            store.generation(groupId)
                    .filter(stored -> !stored.members().isEmpty())
                    .ifPresent(stored -> activate(newGroup(groupId, stored)));
        }
        if (!active.isEmpty()) {
            LOG.info("Took over as the coordinator of {} groups with members", active.size());
        }
    }

    private Group newGroup(String groupId, Generation stored) {
        return new Group(groupId, stored, environment, settings, log, idle -> {
            idle.close();
            active.remove(groupId, idle);
        });
    }

    /** Lets the loop serve others between two batches. */
    private CompletableFuture<Void> nextTurn() {
        var turn = new CompletableFuture<Void>();
        environment.loop().schedule(1, () -> turn.complete(null));
        return turn;
    }
}
