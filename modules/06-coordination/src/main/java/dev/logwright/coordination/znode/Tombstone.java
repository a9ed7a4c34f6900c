package dev.logwright.coordination.znode;

import java.util.UUID;

/** Proof that a topic was deleted, without which no broker removes its logs. It also goes on the wire as it is. */
public record Tombstone(String topic, UUID topicId) {}
