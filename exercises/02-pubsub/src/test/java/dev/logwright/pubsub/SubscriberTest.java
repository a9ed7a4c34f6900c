package dev.logwright.pubsub;

import static dev.logwright.pubsub.Fixtures.assertOutOfRange;
import static dev.logwright.pubsub.Fixtures.logOf;
import static dev.logwright.pubsub.Fixtures.message;
import static dev.logwright.pubsub.Fixtures.show;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SubscriberTest {
    @Test
    void eachPollCarriesOnFromTheLast() {
        var subscriber = new Subscriber(logOf("a", "b", "c"));

        assertThat(show(subscriber.poll(2))).as("the first poll(2) on a, b, c").isEqualTo("[0:a, 1:b]");
        assertThat(subscriber.position())
                .as("the position is the next offset to read, not the last one read")
                .isEqualTo(2);
        assertThat(show(subscriber.poll(2))).as("the second poll(2) on a, b, c").isEqualTo("[2:c]");
    }

    @Test
    void aSubscriberThatHasCaughtUpSeesWhatComesNext() {
        var log = logOf("a");
        var subscriber = new Subscriber(log);
        subscriber.poll(10);

        assertThat(subscriber.position())
                .as("poll(10) found one message, so it moves the position by one")
                .isEqualTo(1);
        assertThat(show(subscriber.poll(10))).as("a poll at the end of the log").isEqualTo("[]");
        log.append(message("b"));
        assertThat(show(subscriber.poll(10))).as("a poll after b was appended").isEqualTo("[1:b]");
    }

    @Test
    void subscribersDoNotAffectEachOther() {
        var log = logOf("a", "b");
        var first = new Subscriber(log);
        var second = new Subscriber(log);
        first.poll(10);

        assertThat(show(second.poll(10)))
                .as("what one subscriber has read is still there for another")
                .isEqualTo("[0:a, 1:b]");
    }

    @Test
    void seekingReplaysOrSkips() {
        var subscriber = new Subscriber(logOf("a", "b", "c"));
        subscriber.seek(2);
        assertThat(show(subscriber.poll(10))).as("a poll after seek(2)").isEqualTo("[2:c]");

        subscriber.seek(0);
        assertThat(show(subscriber.poll(2)))
                .as("a poll after seeking back to 0")
                .isEqualTo("[0:a, 1:b]");
    }

    @Test
    void seekingToTheEndSkipsEverythingSoFar() {
        var log = logOf("a", "b");
        var subscriber = new Subscriber(log);
        subscriber.seek(log.endOffset());
        log.append(message("c"));

        assertThat(show(subscriber.poll(10)))
                .as("only what came after the seek is read")
                .isEqualTo("[2:c]");
    }

    @Test
    void aSeekOutsideTheLogIsRefusedAndMovesNothing() {
        var log = logOf("a", "b", "c");
        var subscriber = new Subscriber(log);
        subscriber.seek(2);
        log.deleteBefore(1);

        assertOutOfRange("seek(4) on a log that ends at 3", () -> subscriber.seek(4));
        assertOutOfRange("seek(0) on a log that starts at 1", () -> subscriber.seek(0));
        assertThat(subscriber.position())
                .as("the position after two refused seeks")
                .isEqualTo(2);
    }

    @Test
    void aNewSubscriberStartsAtTheOldestMessageKept() {
        var log = logOf("a", "b", "c");
        log.deleteBefore(2);

        assertThat(new Subscriber(log).position())
                .as("the first position on a log that starts at 2")
                .isEqualTo(2);
    }

    @Test
    void aSubscriberThatMissedMessagesIsTold() {
        var log = logOf("a", "b", "c");
        var subscriber = new Subscriber(log);
        log.deleteBefore(2);

        assertOutOfRange(
                "a poll at 0 after a and b were deleted must not skip them silently", () -> subscriber.poll(10));
        assertThat(subscriber.position())
                .as("a failed poll leaves the position alone")
                .isEqualTo(0);
        assertThat(subscriber.lag())
                .as("lag runs from the position to the end, deleted or not")
                .isEqualTo(3);
        subscriber.seek(log.startOffset());
        assertThat(show(subscriber.poll(10)))
                .as("a poll after seeking to the new start")
                .isEqualTo("[2:c]");
    }

    enum Step {
        APPEND,
        FIRST_POLLS,
        SECOND_POLLS,
        FIRST_REWINDS
    }

    @Property(tries = 300)
    void eachSubscriberReadsEveryOffsetInTurn(
            @ForAll @Size(max = 60) List<Step> steps, @ForAll @IntRange(min = 1, max = 4) int maxMessages) {
        var log = new MemoryLog();
        var subscribers = List.of(new Subscriber(log), new Subscriber(log));
        long[] next = {0, 0};
        for (Step step : steps) {
            int who = step == Step.SECOND_POLLS ? 1 : 0;
            Subscriber subscriber = subscribers.get(who);
            switch (step) {
                case APPEND -> log.append(message("m"));
                case FIRST_REWINDS -> {
                    next[who] /= 2;
                    subscriber.seek(next[who]);
                }
                case FIRST_POLLS, SECOND_POLLS -> {
                    var offsets = LongStream.range(next[who], log.endOffset())
                            .limit(maxMessages)
                            .boxed()
                            .toList();
                    assertThat(subscriber.poll(maxMessages).stream()
                                    .map(LogEntry::offset)
                                    .toList())
                            .as("the offsets of a poll from position %d", next[who])
                            .isEqualTo(offsets);
                    next[who] += offsets.size();
                }
            }
            assertThat(subscriber.position())
                    .as("the position is the next offset to read")
                    .isEqualTo(next[who]);
            assertThat(subscriber.lag())
                    .as("lag is the end offset minus the position")
                    .isEqualTo(log.endOffset() - next[who]);
        }
    }
}
