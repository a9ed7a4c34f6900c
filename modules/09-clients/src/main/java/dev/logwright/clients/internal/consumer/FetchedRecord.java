package dev.logwright.clients.internal.consumer;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.LogRecord;

/** A record, and the header of the batch in which it came. */
public record FetchedRecord(LogRecord record, BatchHeader batch) {}
