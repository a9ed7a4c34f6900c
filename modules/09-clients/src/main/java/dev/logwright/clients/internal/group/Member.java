package dev.logwright.clients.internal.group;

import org.jspecify.annotations.Nullable;

/**
 * Who a consumer is in its group at one moment. One that assigns its own partitions has no generation and no id.
 *
 * @param hasLapsed whether it subscribes, but has dropped out of the group. It then has no generation and no id either,
 *     and must not be taken for a consumer that assigns its own partitions, whose offsets nobody fences
 */
public record Member(
        String groupId, int generation, String id, @Nullable String instanceId, boolean hasLapsed) {}
