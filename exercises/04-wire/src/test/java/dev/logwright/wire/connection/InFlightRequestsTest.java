package dev.logwright.wire.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.logwright.wire.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class InFlightRequestsTest {
    enum Step {
        SEND,
        SEND_WITHOUT_REPLY,
        ANSWER,
        ANSWER_OUT_OF_TURN
    }

    @Test
    void idsCountUpFromTheFirst() {
        var requests = new InFlightRequests<String>(40);

        assertThat(List.of(requests.nextCorrelationId(), requests.nextCorrelationId()))
                .as("the first two ids")
                .containsExactly(40, 41);
        assertThat(requests.size())
                .as("taking an id does not make a request wait")
                .isZero();
    }

    @Test
    void responsesAnswerTheOldestRequestFirst() {
        var requests = waitingFor(0, "metadata", "fetch");

        assertThat(requests.match(0)).as("what response 0 answers").isEqualTo("metadata");
        assertThat(requests.size()).as("an answered request waits no more").isEqualTo(1);
        assertThat(requests.match(1)).as("what response 1 answers").isEqualTo("fetch");
    }

    @Test
    void aRequestWithNoReplyLeavesAGapInTheIds() {
        var requests = waitingFor(0, "metadata");
        requests.nextCorrelationId();
        requests.expect(requests.nextCorrelationId(), "fetch");
        requests.match(0);

        assertThat(requests.match(2))
                .as("id 1 went to a request that gets no response")
                .isEqualTo("fetch");
    }

    @Test
    void aResponseThatNobodyAskedForIsRefused() {
        assertThat(catchThrowable(() -> new InFlightRequests<String>(0).match(0)))
                .as("a response when nothing is waiting")
                .isInstanceOf(ProtocolException.class);
    }

    @Test
    void aResponseOutOfTurnIsRefusedAndRemovesNothing() {
        var requests = waitingFor(0, "metadata", "fetch");

        assertThat(catchThrowable(() -> requests.match(1)))
                .as("response 1 while request 0 is still waiting")
                .isInstanceOf(ProtocolException.class);
        assertThat(requests.drain())
                .as("both must still be there, or nobody will ever tell their callers")
                .containsExactly("metadata", "fetch");
    }

    @Test
    void drainingLeavesNothingWaiting() {
        var requests = waitingFor(0, "metadata", "fetch");

        assertThat(requests.drain()).as("all that were waiting, oldest first").containsExactly("metadata", "fetch");
        assertThat(requests.size()).as("the size after draining").isZero();
        assertThat(requests.drain()).as("a second drain").isEmpty();
    }

    @Test
    void afterTheLargestIdComesZero() {
        var requests = waitingFor(Integer.MAX_VALUE, "older");
        int id = requests.nextCorrelationId();
        requests.expect(id, "newer");

        assertThat(id).as("the id after Integer.MAX_VALUE").isZero();
        assertThat(requests.match(Integer.MAX_VALUE))
                .as("the oldest need not have the smallest id")
                .isEqualTo("older");
    }

    @Property(tries = 300)
    void everyRequestIsAnsweredOrDrainedOnceAndInOrder(
            @ForAll("firstIds") int firstId, @ForAll @Size(max = 40) List<Step> steps) {
        var requests = new InFlightRequests<Integer>(firstId);
        var waiting = new ArrayList<Integer>();
        int next = firstId;
        for (Step step : steps) {
            if (step == Step.SEND || step == Step.SEND_WITHOUT_REPLY) {
                assertThat(requests.nextCorrelationId()).as("the next id").isEqualTo(next);
                if (step == Step.SEND) {
                    requests.expect(next, next);
                    waiting.add(next);
                }
                next = (next + 1) & Integer.MAX_VALUE;
            } else if (step == Step.ANSWER && !waiting.isEmpty()) {
                Integer oldest = waiting.remove(0);
                assertThat(requests.match(oldest))
                        .as("what response %d answers", oldest)
                        .isEqualTo(oldest);
            } else {
                int wrong = waiting.size() > 1 ? waiting.get(1) : next;
                assertThat(catchThrowable(() -> requests.match(wrong)))
                        .as("response %d while %s are waiting", wrong, waiting)
                        .isInstanceOf(ProtocolException.class);
            }
            assertThat(requests.size())
                    .as("the size while %s are waiting", waiting)
                    .isEqualTo(waiting.size());
        }
        assertThat(requests.drain()).as("what is left at the end").containsExactlyElementsOf(waiting);
    }

    @Provide
    Arbitrary<Integer> firstIds() {
        return Arbitraries.of(0, 1_000, Integer.MAX_VALUE - 3);
    }

    private static InFlightRequests<String> waitingFor(int firstId, String... names) {
        var requests = new InFlightRequests<String>(firstId);
        for (String name : names) {
            requests.expect(requests.nextCorrelationId(), name);
        }
        return requests;
    }
}
