/**
 * The {@code dump-log} command, which shows what is in a segment's files and checks them.
 *
 * <p>It shares no code with the log but the batch format. The log repairs what it opens, and this tool must show damage
 * as it is; and a second reader of the indexes is a check on the first.
 *
 * <p>Its lines are those of Kafka's {@code kafka-dump-log}. Unlike that tool it can label every byte, escapes control
 * characters, and exits with status 1 when it finds damage. It has no decoders for keys and values.
 */
@NullMarked
package dev.logwright.cli.dumplog;

import org.jspecify.annotations.NullMarked;
