package dev.logwright.broker.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ReplyQueueTest {
    private ReplyQueue<String> queue;

    @Test
    void ticketsCountUpFromZeroAndAreNeverReused() {
        givenRunning(0);

        assertThat(List.of(queue.reserve(), queue.reserve()))
                .as("the first two tickets")
                .isEqualTo(List.of(0L, 1L));
        queue.finish(0, "a");
        queue.finish(1, "b");
        assertThat(queue.reserve())
                .as("the third ticket, though the first two requests are over")
                .isEqualTo(2);
    }

    @Test
    void theOldestRequestIsAnsweredAtOnce() {
        givenRunning(2);

        expect(queue.finish(0, "a"), "nothing is ahead of request 0", "a");
        expect(queue.finish(1, "b"), "request 0 is over, and its reply has left already", "b");
    }

    @Test
    void aReplyWaitsForEveryRequestAheadOfIt() {
        givenRunning(3);

        expect(queue.finish(2, "c"), "request 2 must wait for 0 and 1");
        expect(queue.finish(1, "b"), "request 1 must wait for 0");
        expect(queue.finish(0, "a"), "all three may leave now, oldest first", "a", "b", "c");
    }

    @Test
    void repliesStopAtTheNextUnfinishedRequest() {
        givenRunning(4);
        queue.finish(1, "b");
        queue.finish(3, "d");

        expect(queue.finish(0, "a"), "1 and 3 have finished, but 3 must wait for 2", "a", "b");
        expect(queue.finish(2, "c"), "request 2 was all that held 3 back", "c", "d");
    }

    @Test
    void aRequestWithoutAReplyReleasesThoseBehindIt() {
        givenRunning(2);
        queue.finish(1, "b");

        expect(queue.finishWithoutReply(0), "request 0 is over, so the reply to 1 may leave", "b");
    }

    @Test
    void aRequestWithoutAReplyLeavesNoGapInTheMiddle() {
        givenRunning(3);
        queue.finish(2, "c");

        expect(queue.finishWithoutReply(1), "request 0 is still running");
        expect(queue.finish(0, "a"), "request 1 is over, and has nothing to send", "a", "c");
    }

    @Test
    void equalRepliesAreStillTwoReplies() {
        givenRunning(2);
        queue.finish(1, "ok");

        expect(queue.finish(0, "ok"), "each request has its own reply", "ok", "ok");
    }

    @Test
    void aListThatWasReturnedDoesNotChangeLater() {
        givenRunning(2);
        List<String> first = queue.finish(0, "a");
        queue.finish(1, "b");

        expect(first, "what finish(0) returned, looked at again after finish(1)", "a");
    }

    @Test
    void aTicketThatWasNeverGivenOutIsRefused() {
        givenRunning(1);

        expectRefused(1, "it has not been given out yet");
        expectRefused(-1, "there is no such ticket");
        expectRefused(1L << 32, "it has not been given out, though as an int it looks like 0");
        queue.reserve();
        expect(queue.finish(0, "a"), "the refused calls changed nothing, so 1 is still running", "a");
    }

    @Test
    void aRequestCannotFinishTwice() {
        givenRunning(4);
        queue.finish(0, "a");
        queue.finish(2, "c");
        queue.finishWithoutReply(3);

        expectRefused(0, "its reply has left");
        expectRefused(2, "its reply is waiting");
        expectRefused(3, "it has finished without a reply");
        expect(queue.finish(1, "b"), "the refused calls changed nothing", "b", "c");
    }

    @Test
    void aMillionRequestsLeaveNothingBehind() {
        var busy = new ReplyQueue<byte[]>();
        long before = megabytesInUse();
        for (int pair = 0; pair < 500_000; pair++) {
            long first = busy.reserve();
            busy.finish(busy.reserve(), new byte[32]);
            busy.finish(first, new byte[32]);
        }

        assertThat(megabytesInUse() - before)
                .as("megabytes still held once every reply has left: the queue must forget what is over")
                .isLessThan(16);
        assertThat(busy.reserve()).as("the next ticket").isEqualTo(1_000_000);
    }

    enum Step {
        START,
        START_TWO,
        FINISH_OLDEST,
        FINISH_NEWEST,
        FINISH_MIDDLE,
        FINISH_OLDEST_WITHOUT_REPLY,
        FINISH_NEWEST_WITHOUT_REPLY
    }

    @Property
    void repliesLeaveInRequestOrderAndAsSoonAsTheyMay(@ForAll @Size(max = 100) List<Step> steps) {
        givenRunning(0);
        List<Long> running = new ArrayList<>();
        List<Long> replied = new ArrayList<>();
        List<String> sent = new ArrayList<>();
        for (Step step : steps) {
            if (step == Step.START || step == Step.START_TWO) {
                running.add(queue.reserve());
                if (step == Step.START_TWO) {
                    running.add(queue.reserve());
                }
            } else if (!running.isEmpty()) {
                long ticket = running.remove(place(step, running.size()));
                if (step == Step.FINISH_OLDEST_WITHOUT_REPLY || step == Step.FINISH_NEWEST_WITHOUT_REPLY) {
                    sent.addAll(queue.finishWithoutReply(ticket));
                } else {
                    replied.add(ticket);
                    sent.addAll(queue.finish(ticket, "reply " + ticket));
                }
            }
            long oldestRunning = running.isEmpty() ? Long.MAX_VALUE : running.get(0);
            assertThat(sent)
                    .as("all that has left so far: each reply with no unfinished request before it, in order")
                    .isEqualTo(replied.stream()
                            .filter(ticket -> ticket < oldestRunning)
                            .sorted()
                            .map(ticket -> "reply " + ticket)
                            .toList());
        }
    }

    private static int place(Step step, int running) {
        return switch (step) {
            case FINISH_NEWEST, FINISH_NEWEST_WITHOUT_REPLY -> running - 1;
            case FINISH_MIDDLE -> running / 2;
            default -> 0;
        };
    }

    private void givenRunning(int requests) {
        queue = new ReplyQueue<>();
        for (int i = 0; i < requests; i++) {
            queue.reserve();
        }
    }

    private static void expect(List<String> returned, String rule, String... replies) {
        assertThat(returned).as(rule).isEqualTo(List.of(replies));
    }

    private void expectRefused(long ticket, String why) {
        assertThatThrownBy(() -> queue.finish(ticket, "again"), "finish(%d) must throw: %s", ticket, why)
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> queue.finishWithoutReply(ticket), "finishWithoutReply(%d) must throw: %s", ticket, why)
                .isInstanceOf(IllegalStateException.class);
    }

    private static long megabytesInUse() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20;
    }
}
