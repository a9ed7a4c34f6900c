package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.admin.AdminCore;
import dev.logwright.clients.internal.admin.AdminSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.message.CreatePartitions;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.ListOffsets;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Describes and changes a cluster's topics, groups and replicas. It is thread-safe. Each call blocks, keeps trying for
 * {@code default.api.timeout.ms} while the cluster cannot answer, and throws a {@link ClientException} if it fails. A
 * topic or partition that does not exist fails a call at once.
 *
 * <p>Lists come back in order of name, and maps in order of partition.
 */
public final class Admin implements AutoCloseable {
    private final ClientThread thread;
    private final AdminCore core;

    /**
     * Makes an admin client, which connects when it is first asked for something.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Admin(Map<String, ?> settings) {
        AdminSettings checked = AdminSettings.of(settings);
        thread = new ClientThread("admin");
        core = new AdminCore(thread.environment(), checked);
    }

    public ClusterDescription describeCluster() {
        return new ClusterDescription(thread.await(core::describeCluster));
    }

    /** Makes a topic, and returns once its partitions have leaders. */
    public void createTopic(NewTopic topic) {
        CreateTopics.TopicRequest request = topic.request();
        thread.await(() -> core.topics().create(request));
    }

    /** Grows a topic to this many partitions in all, and returns once the new ones have leaders. */
    public void createPartitions(String topic, int totalCount) {
        grow(topic, totalCount, null);
    }

    /** As the other {@code createPartitions}, but names each new partition's brokers, its preferred leader first. */
    public void createPartitions(String topic, int totalCount, List<List<Integer>> newReplicas) {
        grow(
                topic,
                totalCount,
                newReplicas.stream()
                        .map(brokers -> new CreatePartitions.Assignment(List.copyOf(brokers)))
                        .toList());
    }

    /** Deletes a topic and its records. Brokers may go on listing it for a moment. */
    public void deleteTopic(String name) {
        awaitAbout(name, () -> core.topics().delete(name));
    }

    public TopicDescription describeTopic(String name) {
        return new TopicDescription(awaitAbout(name, () -> core.topics().describe(name)));
    }

    /** Describes every topic, the cluster's internal ones included. */
    public List<TopicDescription> describeTopics() {
        return thread.await(() -> core.topics().describeAll()).stream()
                .map(TopicDescription::new)
                .sorted(Comparator.comparing(TopicDescription::name))
                .toList();
    }

    /** Returns the names of the topics, without the cluster's internal ones. */
    public List<String> listTopics() {
        return describeTopics().stream()
                .filter(topic -> !topic.isInternal())
                .map(TopicDescription::name)
                .toList();
    }

    /** Returns all of a topic's settings, whether or not they were set on it. */
    public List<ConfigEntry> describeTopicConfigs(String topic) {
        return ConfigEntry.sorted(awaitAbout(topic, () -> core.configs().ofTopic(topic)));
    }

    /** Returns all the settings of a running broker. */
    public List<ConfigEntry> describeBrokerConfigs(int brokerId) {
        return ConfigEntry.sorted(thread.await(() -> core.configs().ofBroker(brokerId)));
    }

    /** Gives some of a topic's settings values and returns others to their defaults: all of them, or none. */
    public void alterTopicConfigs(String topic, Map<String, String> set, Collection<String> delete) {
        var values = new TreeMap<String, String>();
        set.forEach((name, value) -> values.put(name, requireNonNull(value, name)));
        List<String> names = List.copyOf(delete);
        awaitAbout(topic, () -> core.configs().alterTopic(topic, values, names));
    }

    /** Returns the first offset that each partition still has. */
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        return offsets(partitions, ListOffsets.EARLIEST);
    }

    /** Returns the offset after the last that can be read in each partition. */
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        return offsets(partitions, ListOffsets.LATEST);
    }

    /** Returns the offset of each partition's first record at or after the time. One that has none is left out. */
    public Map<TopicPartition, Long> offsetsForTime(Collection<TopicPartition> partitions, Instant time) {
        // On the wire, times before 1970 stand for other questions.
        return offsets(partitions, time.isBefore(Instant.EPOCH) ? 0 : time.toEpochMilli());
    }

    public List<GroupListing> listGroups() {
        var groups = new TreeMap<String, GroupListing>();
        thread.await(() -> core.groups().list()).forEach(each -> groups.put(each.groupId(), new GroupListing(each)));
        return List.copyOf(groups.values());
    }

    /** Fails with {@code GROUP_ID_NOT_FOUND} if there is no such group. */
    public GroupDescription describeGroup(String groupId) {
        return new GroupDescription(awaitAbout(groupId, () -> core.groups().describe(groupId)));
    }

    /** Deletes a group and its offsets. Fails with {@code NON_EMPTY_GROUP} while it has members. */
    public void deleteGroup(String groupId) {
        awaitAbout(groupId, () -> core.groups().delete(groupId));
    }

    /** Returns where the group would resume in each partition for which it has committed. An unknown group has none. */
    public Map<TopicPartition, Long> committedOffsets(String groupId) {
        return awaitAbout(groupId, () -> core.groups().offsets(groupId));
    }

    /** Commits offsets for a group, which need not exist. Fails with {@code NON_EMPTY_GROUP} while it has members. */
    public void alterOffsets(String groupId, Map<TopicPartition, Long> offsets) {
        var checked = new TreeMap<>(offsets);
        checked.forEach((partition, offset) -> {
            if (offset < 0) {
                throw new IllegalArgumentException(
                        "offsets count from 0, so " + partition + " has no offset " + offset);
            }
        });
        awaitAbout(groupId, () -> core.groups().alterOffsets(groupId, checked));
    }

    /** Makes a group forget some offsets. Those of a topic to which a member subscribes stay, and fail the call. */
    public void deleteOffsets(String groupId, Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        awaitAbout(groupId, () -> core.groups().deleteOffsets(groupId, checked));
    }

    /**
     * Starts to move each partition to the given brokers, its preferred leader first. A move is over when {@link
     * #listReassignments} no longer has it. If the cluster refuses some, the failure names one, and the rest go ahead.
     */
    public void reassign(Map<TopicPartition, List<Integer>> replicas) {
        var checked = new TreeMap<TopicPartition, List<Integer>>();
        Arguments.partitions(replicas.keySet())
                .forEach(each -> checked.put(each, List.copyOf(requireNonNull(replicas.get(each)))));
        thread.await(() -> core.replicas().reassign(checked));
    }

    /** Returns these partitions to the brokers that they had. One that is not moving is left alone. */
    public void cancelReassignments(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.await(() -> core.replicas().cancel(checked));
    }

    public Map<TopicPartition, Reassignment> listReassignments() {
        var moves = new TreeMap<TopicPartition, Reassignment>();
        thread.await(() -> core.replicas().moves()).forEach((each, move) -> moves.put(each, new Reassignment(move)));
        return moves;
    }

    /** Gives each partition to its first replica. One whose first replica is not in sync stays, and fails the call. */
    public void electPreferredLeaders(Collection<TopicPartition> partitions) {
        elect(ElectLeaders.PREFERRED, partitions);
    }

    /** Gives each partition that has no leader to any running replica. Records that this replica lacks are lost. */
    public void electUncleanLeaders(Collection<TopicPartition> partitions) {
        elect(ElectLeaders.UNCLEAN, partitions);
    }

    @Override
    public void close() {
        thread.close();
    }

    private void grow(String topic, int totalCount, @Nullable List<CreatePartitions.Assignment> assignments) {
        awaitAbout(topic, () -> core.topics().grow(new CreatePartitions.TopicRequest(topic, totalCount, assignments)));
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, long timestamp) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        return thread.await(() -> core.offsets().find(checked, timestamp));
    }

    private void elect(byte type, Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.await(() -> core.replicas().elect(type, checked));
    }

    /** Runs an operation on a named topic or group. A null name would be taken for a bug in the core, and stop its loop. */
    private <T> T awaitAbout(String name, Callable<CompletableFuture<T>> operation) {
        requireNonNull(name, "name");
        return thread.await(operation);
    }
}
