package dev.logwright.broker.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.testkit.Seed;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PurgatoryTest {
    private static final String WAITING = "still waiting";
    private static final String TRUE = "completed with true";
    private static final String FALSE = "completed with false";

    /** A future would swallow these. */
    private final List<Throwable> thrownInCallbacks = new ArrayList<>();

    private SimulatedLoop loop;
    private Purgatory<String> purgatory;

    @BeforeEach
    void givenAnEmptyPurgatory() {
        loop = new SimulatedLoop(Seed.value());
        purgatory = new Purgatory<>(loop);
    }

    @Test
    void aConditionThatHoldsAlreadyNeedsNoWait() {
        new Request(true, 100, List.of("a")).expect(TRUE, "the condition held when await was called");
        new Request(true, 0, List.of("a")).expect(TRUE, "the condition is tried even if the timeout is 0");
        expectNothingLeft();
    }

    @Test
    void withNoTimeToWaitTheAnswerIsFalseAtOnce() {
        waitFor(0, "a").expect(FALSE, "the timeout is 0");
        waitFor(-1, "a").expect(FALSE, "the timeout is negative");
        expectNothingLeft();
    }

    @Test
    void aChangeEndsAWaitOnlyIfItsConditionHolds() {
        Request request = waitFor(100, "a");

        purgatory.changed("a");
        request.expect(WAITING, "a has changed, but the condition is still false");
        request.holds = true;
        purgatory.changed("a");
        request.expect(TRUE, "a has changed again, and now the condition holds");
        expectNothingLeft();
    }

    @Test
    void aWaitTimesOutOnTheLoopsClock() {
        Request request = waitFor(100, "a");

        loop.advance(60);
        purgatory.changed("a");
        loop.advance(39);
        request.expect(WAITING, "99 of 100 ms have passed");
        loop.advance(1);
        request.expect(FALSE, "100 ms have passed; a change does not restart the timeout");
        expectNothingLeft();
    }

    @Test
    void aConditionIsTriedOnlyWhenOneOfItsKeysChanges() {
        Request request = waitFor(100, "a");
        waitFor(100, "b");
        request.holds = true;

        purgatory.changed("b");
        purgatory.changed("a key that nobody watches");
        loop.advance(99);
        request.expect(WAITING, "its condition holds, but nobody has said that a changed");
        loop.advance(1);
        request.expect(FALSE, "the timeout does not try the condition either");
        expectNothingLeft();
    }

    @Test
    void anyOneOfSeveralKeysIsEnough() {
        Request request = waitFor(100, "a", "b", "c");
        expectWatched(3, "one wait is filed under a, b and c");

        request.holds = true;
        purgatory.changed("b");
        request.expect(TRUE, "b is one of its keys");
        expectNothingLeft();
    }

    @Test
    void keysMayBeRepeatedOrAbsent() {
        Request repeated = waitFor(100, "a", "a");
        Request keyless = waitFor(100);
        expectWatched(1, "only a is watched");

        keyless.expect(WAITING, "a wait with no keys lasts until its timeout");
        loop.advance(100);
        repeated.expect(FALSE, "its timeout has passed");
        keyless.expect(FALSE, "its timeout has passed");
        expectNothingLeft();
    }

    @Test
    void oneChangeEndsEveryWaitThatIsReadyOldestFirst() {
        List<Integer> ended = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            int number = i;
            Request request = waitFor(100 - i, "a");
            request.holds = i != 4;
            request.then(() -> ended.add(number));
        }

        purgatory.changed("a");

        assertThat(ended)
                .as("ten waits under one key, of which all but number 4 are ready")
                .isEqualTo(List.of(0, 1, 2, 3, 5, 6, 7, 8, 9));
        expectWatched(1, "number 4 still waits under a");
    }

    @Test
    void twoWaitsMayShareACondition() {
        boolean[] holds = {false};
        BooleanSupplier shared = () -> holds[0];
        var brief = purgatory.await(List.of("a"), 10, shared);
        var patient = purgatory.await(List.of("a"), Long.MAX_VALUE, shared);

        loop.advance(10);
        holds[0] = true;
        purgatory.changed("a");

        assertThat(List.of(stateOf(brief), stateOf(patient)))
                .as("the first timed out, and then the condition came true for the second")
                .isEqualTo(List.of(FALSE, TRUE));
    }

    @Test
    void theCallerMayEndAWait() {
        waitFor(100, "a", "b").future.complete(false);
        expectNothingLeft();

        waitFor(100, "a", "b").future.cancel(false);
        expectNothingLeft();
    }

    @Test
    void theCodeThatWasWaitingMayWaitAgain() {
        Request first = waitFor(100, "a");
        List<Request> next = new ArrayList<>();
        first.then(() -> next.add(waitFor(100, "a")));

        first.holds = true;
        purgatory.changed("a");
        first.expect(TRUE, "its condition holds");
        expectWatched(1, "a new wait was filed under a while changed(a) was running");

        next.get(0).holds = true;
        purgatory.changed("a");
        next.get(0).expect(TRUE, "a wait that was filed during changed(a) is as good as any other");
        expectNothingLeft();
    }

    @Test
    void theCodeThatWasWaitingMayEndOtherWaits() {
        Request first = waitFor(100, "a");
        Request abandoned = waitFor(100, "a");
        Request woken = waitFor(100, "a", "b");
        Request last = waitFor(100, "a");
        List.of(first, abandoned, woken, last).forEach(request -> request.holds = true);
        first.then(() -> {
            abandoned.future.complete(false);
            purgatory.changed("b");
            purgatory.changed("a");
        });

        purgatory.changed("a");

        abandoned.expect(FALSE, "the first wait's code ended this one before its turn");
        woken.expect(TRUE, "the first wait's code called changed(b)");
        last.expect(TRUE, "what happened to the others does not affect the last");
        expectNothingLeft();
    }

    @Test
    void aWaitThatHasEndedIsNotKeptInMemory() {
        waitFor(1_000, "quiet");
        var timedOut = new WeakReference<>(waitFor(100, "quiet", "other"));
        loop.advance(100);

        System.gc();

        assertThat(timedOut.get() == null)
                .as("nothing refers to the condition of a wait that timed out, though its keys never changed")
                .isTrue();
    }

    sealed interface Step {}

    record Await(List<String> keys, int timeout) implements Step {}

    record MakeTrue(int nthWaiting) implements Step {}

    record GiveUp(int nthWaiting) implements Step {}

    record Changed(String key) implements Step {}

    record Advance(int millis) implements Step {}

    @Property
    void everyWaitEndsAtTheRightMomentAndLeavesNothing(@ForAll("steps") List<Step> steps) {
        givenAnEmptyPurgatory();
        List<Request> waiting = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Await await) {
                waiting.add(new Request(false, await.timeout(), await.keys()));
            } else if (step instanceof MakeTrue chosen && chosen.nthWaiting() < waiting.size()) {
                waiting.get(chosen.nthWaiting()).holds = true;
            } else if (step instanceof GiveUp chosen && chosen.nthWaiting() < waiting.size()) {
                waiting.remove(chosen.nthWaiting()).future.complete(false);
            } else if (step instanceof Changed changed) {
                purgatory.changed(changed.key());
            } else if (step instanceof Advance advance) {
                loop.advance(advance.millis());
            }
            for (Request request : waiting) {
                boolean woken =
                        request.holds && step instanceof Changed changed && request.keys.contains(changed.key());
                String otherwise = loop.monotonicMillis() >= request.deadline ? FALSE : WAITING;
                request.expect(woken ? TRUE : otherwise, "the wait under " + request.keys + ", after " + step);
            }
            waiting.removeIf(request -> request.future.isDone());
            long keys = waiting.stream()
                    .flatMap(request -> request.keys.stream())
                    .distinct()
                    .count();
            expectWatched(keys, "after " + step);
        }
        waiting.forEach(request -> request.future.complete(false));
        expectNothingLeft();
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<String> key = Arbitraries.of("a", "b", "c");
        Arbitrary<Integer> nth = Arbitraries.integers().between(0, 2);
        Arbitrary<Step> step = Arbitraries.oneOf(
                Combinators.combine(
                                key.list().ofMaxSize(3), Arbitraries.integers().between(0, 30))
                        .as(Await::new),
                nth.map(MakeTrue::new),
                nth.map(GiveUp::new),
                key.map(Changed::new),
                Arbitraries.integers().between(1, 10).map(Advance::new));
        return step.list().ofMaxSize(60);
    }

    /** One wait, whose condition is a field that the test sets. */
    private final class Request {
        final List<String> keys;
        final long deadline;
        final CompletableFuture<Boolean> future;
        boolean holds;

        Request(boolean holds, long timeout, List<String> keys) {
            this.holds = holds;
            this.keys = keys;
            this.deadline = loop.monotonicMillis() + timeout;
            this.future = purgatory.await(keys, timeout, this::tryCondition);
        }

        void then(Runnable code) {
            var unused = future.thenRun(() -> {
                try {
                    code.run();
                } catch (RuntimeException | AssertionError e) {
                    thrownInCallbacks.add(e);
                }
            });
        }

        void expect(String state, String why) {
            if (!thrownInCallbacks.isEmpty()) {
                throw new AssertionError(
                        "[the code that a future runs may call the purgatory] It threw " + thrownInCallbacks.get(0),
                        thrownInCallbacks.get(0));
            }
            assertThat(stateOf(future)).as(why).isEqualTo(state);
        }

        private boolean tryCondition() {
            boolean ended = future != null && future.isDone();
            assertThat(ended ? "tried again after it had " + stateOf(future) : "left alone")
                    .as("the condition of a wait that has ended")
                    .isEqualTo("left alone");
            return holds;
        }
    }

    private Request waitFor(long timeout, String... keys) {
        return new Request(false, timeout, List.of(keys));
    }

    private static String stateOf(CompletableFuture<Boolean> future) {
        return future.handle((value, failure) -> failure == null ? "completed with " + value : "failed: " + failure)
                .getNow(WAITING);
    }

    private void expectWatched(long keys, String why) {
        loop.advance(0);
        assertThat((long) purgatory.watchedKeys()).as("watchedKeys(): %s", why).isEqualTo(keys);
    }

    private void expectNothingLeft() {
        expectWatched(0, "every wait has ended, so no key is watched");
        assertThat(loop.step() ? "a timer is still set" : "no timer")
                .as("a wait that has ended leaves no timer on the loop")
                .isEqualTo("no timer");
    }
}
