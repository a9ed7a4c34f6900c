package dev.logwright.broker.handler;

import dev.logwright.storage.record.TimestampType;

/**
 * What a topic asks of the batches sent to it.
 *
 * @param maxBytes the largest batch, as sent
 * @param needsKeys whether every record must have a key, as in a compacted topic
 */
record BatchRules(int maxBytes, boolean needsKeys, TimestampType timestampType) {}
