package dev.logwright.semantics.partition;

/** One batch of one producer: the sequence numbers of its first and last records, and where it was put. */
record Written(int firstSequence, int lastSequence, long baseOffset) {}
