package dev.logwright.pubsub;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What several of this chapter's tests need. */
final class Fixtures {
    private Fixtures() {}

    static Message message(String value) {
        return new Message(null, value);
    }

    static MemoryLog logOf(String... values) {
        var log = new MemoryLog();
        List.of(values).forEach(value -> log.append(message(value)));
        return log;
    }

    static Topic topicOf(int partitionCount) {
        return new Topic(partitionCount, new StickyPartitioner(new Random(Seed.value()), 32));
    }

    /** Writes entries as {@code [0:a, 1:b]}: offset, then value. */
    static String show(List<LogEntry> entries) {
        return entries.stream()
                .map(entry -> entry.offset() + ":" + entry.message().value())
                .toList()
                .toString();
    }

    static void assertOutOfRange(String rule, ThrowingCallable call) {
        assertThrown(OffsetOutOfRangeException.class, rule, call);
    }

    static void assertThrown(Class<? extends Exception> expected, String rule, ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        if (!expected.isInstance(thrown)) {
            String outcome = thrown == null ? "nothing was thrown" : thrown + " was thrown";
            throw new AssertionError(rule + ": expected " + expected.getSimpleName() + ", but " + outcome, thrown);
        }
    }
}
