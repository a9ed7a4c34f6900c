package dev.logwright.clients.internal.group;

import org.jspecify.annotations.Nullable;

/**
 * Who a consumer is in its group at one moment. One that assigns its own partitions has no generation and no id.
 *
 * @param hasLapsed whether it subscribes and is not a member now, so that it must not pass for one of those
 */
public record Member(
        String groupId, int generation, String id, @Nullable String instanceId, boolean hasLapsed) {}
