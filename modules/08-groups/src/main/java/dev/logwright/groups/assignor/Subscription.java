package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;

/**
 * What a member tells the group's leader when it joins.
 *
 * @param owned the partitions that it goes on reading during the rebalance: none, unless it is cooperative
 * @param generation the last that it was part of, which dates its claim to them; -1 if there was none
 */
public record Subscription(List<String> topics, List<TopicPartition> owned, int generation) {}
