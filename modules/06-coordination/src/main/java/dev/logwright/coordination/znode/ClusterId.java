package dev.logwright.coordination.znode;

import org.jspecify.annotations.Nullable;

/**
 * Which cluster these znodes belong to.
 *
 * @param importingBroker while a single broker is still copying its topics in, that broker; no other may join until then
 */
public record ClusterId(String id, @Nullable Integer importingBroker) {}
