package dev.logwright.groups;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LivenessTest {
    private static final long NEVER = Long.MAX_VALUE;

    private Liveness liveness;

    @Test
    void aSessionRunsOutExactlyOneTimeoutAfterItStarts() {
        givenAnnWithTimeout100At(1_000);
        assertThat(liveness.nextDeadline()).as("the deadline").isEqualTo(1_100);
        expect(1_099, "a millisecond is left");
        expect(1_100, "her time is up", "ann");
        expect(1_101, "she has been reported already");
        assertThat(liveness.nextDeadline())
                .as("the deadline when there are no sessions")
                .isEqualTo(NEVER);
    }

    @Test
    void aHeartbeatGivesAWholeTimeoutFromWhenItIsHeard() {
        givenAnnWithTimeout100At(0);
        liveness.heardFrom("ann", 10);
        liveness.heardFrom("ann", 30);
        assertThat(liveness.nextDeadline()).as("she was last heard at 30").isEqualTo(130);
    }

    @Test
    void eachMemberHasItsOwnTimeout() {
        givenAnnWithTimeout100At(0);
        liveness.start("zoe", 20, 10);
        liveness.start("bob", 50, 10);
        liveness.start("cy", Integer.MAX_VALUE, 10);
        assertThat(liveness.nextDeadline())
                .as("zoe started later than ann, with a shorter timeout")
                .isEqualTo(30);
        expect(60, "two are overdue, and are listed in the order of their ids", "bob", "zoe");
    }

    @Test
    void aLateHeartbeatCountsUnlessTheMemberHasBeenExpired() {
        givenAnnWithTimeout100At(0);
        liveness.heardFrom("ann", 150);
        expect(150, "her heartbeat came before anybody looked");
        expect(250, "she has been silent since 150", "ann");
        liveness.heardFrom("ann", 260);
        liveness.resume("ann", 260);
        assertThat(liveness.nextDeadline())
                .as("only start can give her a session again")
                .isEqualTo(NEVER);
    }

    @Test
    void aMemberThatIsWaitingForTheCoordinatorDoesNotExpire() {
        givenAnnWithTimeout100At(0);
        liveness.pause("ann");
        assertThat(liveness.nextDeadline())
                .as("the deadline while the only session is paused")
                .isEqualTo(NEVER);
        liveness.heardFrom("ann", 50);
        expect(5_000, "she is still paused: a heartbeat does not end that");
    }

    @Test
    void resumingGivesAWholeTimeout() {
        givenAnnWithTimeout100At(0);
        liveness.pause("ann");
        liveness.pause("ann");
        liveness.resume("ann", 5_000);
        assertThat(liveness.nextDeadline()).as("she was answered at 5000").isEqualTo(5_100);
    }

    @Test
    void startingAgainReplacesTheTimeoutAndEndsAPause() {
        givenAnnWithTimeout100At(0);
        liveness.pause("ann");
        liveness.start("ann", 300, 40);
        assertThat(liveness.nextDeadline()).as("her new session").isEqualTo(340);
    }

    @Test
    void aMemberThatHasLeftIsNeverReported() {
        givenAnnWithTimeout100At(0);
        liveness.forget("ann");
        liveness.forget("ann");
        liveness.pause("ann");
        liveness.resume("ann", 10);
        expect(5_000, "ann left");
    }

    @Property(tries = 300)
    void aMemberExpiresOnlyAndAlwaysAfterAWholeTimeoutOfSilence(@ForAll("histories") List<Event> history) {
        liveness = new Liveness();
        var timeouts = new TreeMap<String, Integer>();
        var heard = new TreeMap<String, Long>();
        var paused = new TreeSet<String>();
        long now = -40;
        for (Event event : history) {
            now += event.after();
            String id = event.member();
            switch (event.call()) {
                case "start" -> {
                    liveness.start(id, event.timeout(), now);
                    timeouts.put(id, event.timeout());
                }
                case "heardFrom" -> liveness.heardFrom(id, now);
                case "resume" -> liveness.resume(id, now);
                case "pause" -> liveness.pause(id);
                case "forget" -> {
                    liveness.forget(id);
                    timeouts.remove(id);
                }
                default -> {
                    long time = now;
                    String[] silent = timeouts.keySet().stream()
                            .filter(each -> !paused.contains(each) && time - heard.get(each) >= timeouts.get(each))
                            .toArray(String[]::new);
                    expect(now, "the clock started at -40", silent);
                    Stream.of(silent).forEach(timeouts::remove);
                }
            }
            if (List.of("start", "heardFrom", "resume").contains(event.call())) {
                heard.put(id, now);
            }
            if (event.call().equals("pause")) {
                paused.add(id);
            } else if (List.of("start", "resume").contains(event.call())) {
                paused.remove(id);
            }
            long first = timeouts.keySet().stream()
                    .filter(each -> !paused.contains(each))
                    .mapToLong(each -> heard.get(each) + timeouts.get(each))
                    .min()
                    .orElse(NEVER);
            assertThat(liveness.nextDeadline())
                    .as("the next deadline at %d (the clock started at -40)", now)
                    .isEqualTo(first);
        }
    }

    record Event(int after, String call, String member, int timeout) {
        @Override
        public String toString() {
            return "+" + after + " ms " + (call.equals("expire") ? call : call + " " + member)
                    + (call.equals("start") ? " with timeout " + timeout : "");
        }
    }

    @Provide
    Arbitrary<List<Event>> histories() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 10),
                        Arbitraries.of("start", "expire", "heardFrom", "pause", "resume", "forget"),
                        Arbitraries.of("ann", "bob", "cy"),
                        Arbitraries.integers().between(1, 25))
                .as(Event::new)
                .list()
                .ofMaxSize(40);
    }

    private void givenAnnWithTimeout100At(long now) {
        liveness = new Liveness();
        liveness.start("ann", 100, now);
    }

    private void expect(long now, String why, String... expired) {
        assertThat(liveness.expire(now)).as("expire(%d): %s", now, why).isEqualTo(List.of(expired));
    }
}
