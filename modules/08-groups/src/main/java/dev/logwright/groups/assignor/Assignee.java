package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.SortedSet;

/**
 * A member of a group, as an {@link Assignor} sees it.
 *
 * @param topics what it subscribes to
 * @param owned what it is reading now. No other member lists the same partition, but the partition may have been
 *     deleted, or be of a topic that the member no longer wants
 */
public record Assignee(String id, SortedSet<String> topics, List<TopicPartition> owned) {}
