package dev.logwright.clients.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class MirrorProgressTest {
    @Test
    void itResumesAtTheStartUntilSomethingHappens() {
        assertThat(new MirrorProgress(10).resumeAt()).isEqualTo(10);
    }

    @Test
    void aRecordIsPassedOnlyOnceItIsAcknowledged() {
        MirrorProgress progress = afterSending(10);
        assertThat(progress.resumeAt())
                .as("a record that was only sent can still be lost")
                .isEqualTo(10);

        progress.acknowledged(10);
        assertThat(progress.resumeAt())
                .as("the offset after an acknowledged record")
                .isEqualTo(11);
    }

    @Test
    void aLaterAcknowledgementDoesNotCoverAnEarlierRecord() {
        MirrorProgress progress = afterSending(10, 11, 12);
        progress.acknowledged(12);
        progress.acknowledged(11);
        assertThat(progress.resumeAt()).as("10 has not been acknowledged").isEqualTo(10);

        progress.acknowledged(10);
        assertThat(progress.resumeAt()).as("all three have been acknowledged").isEqualTo(13);
    }

    @Test
    void offsetsThatHoldNoRecordAreNotWaitedFor() {
        MirrorProgress progress = afterSending(10, 15);
        progress.acknowledged(10);

        assertThat(progress.resumeAt())
                .as("11 to 14 were never sent, and 15 is waiting")
                .isEqualTo(15);
    }

    @Test
    void aPositionCountsOnceEverythingBeforeItIsAcknowledged() {
        MirrorProgress progress = afterSending(10);
        progress.reached(12);
        assertThat(progress.resumeAt())
                .as("10 has been read, but not acknowledged")
                .isEqualTo(10);

        progress.acknowledged(10);
        assertThat(progress.resumeAt())
                .as("nothing before position 12 is missing")
                .isEqualTo(12);
    }

    @Test
    void aPositionThatWasPassedAlreadyChangesNothing() {
        var progress = new MirrorProgress(10);
        progress.reached(9);

        assertThat(progress.resumeAt()).isEqualTo(10);
    }

    @Property
    void aCrashAtAnyMomentLosesNothingAndRepeatsNoMoreThanItMust(
            @ForAll @LongRange(max = 1L << 40) long start, @ForAll long seed) {
        var random = new Random(seed);
        var progress = new MirrorProgress(start);
        List<Long> waiting = new ArrayList<>();
        var story = new StringBuilder("new MirrorProgress(" + start + ")");
        long next = start;
        for (int step = 0; step < 40; step++) {
            int choice = random.nextInt(5);
            if (choice < 2) {
                long offset = next + random.nextInt(3);
                progress.sent(offset);
                waiting.add(offset);
                next = offset + 1;
                story.append(", sent(").append(offset).append(')');
            } else if (choice < 4 && !waiting.isEmpty()) {
                long offset = waiting.remove(random.nextInt(waiting.size()));
                progress.acknowledged(offset);
                story.append(", acknowledged(").append(offset).append(')');
            } else {
                long position = Math.max(0, next + random.nextInt(-3, 4));
                progress.reached(position);
                next = Math.max(next, position);
                story.append(", reached(").append(position).append(')');
            }
            assertThat(progress.resumeAt()).as("after %s", story).isEqualTo(waiting.isEmpty() ? next : waiting.get(0));
        }
    }

    private static MirrorProgress afterSending(long... offsets) {
        var progress = new MirrorProgress(offsets[0]);
        for (long offset : offsets) {
            progress.sent(offset);
        }
        return progress;
    }
}
