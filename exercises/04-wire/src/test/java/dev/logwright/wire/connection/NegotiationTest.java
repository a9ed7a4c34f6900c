package dev.logwright.wire.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.ApiVersions.Offer;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NegotiationTest {
    private record Nothing() {}

    private static final Api<?, ?> FETCH = api(1, 4, 10);
    private static final Api<?, ?> PRODUCE = api(0, 3, 7).advertisedFrom(0);
    private static final Api<?, ?> PRIVATE = api(1000, 0, 2).unadvertised();

    @Test
    void aBrokerOffersWhatItServesInOrderOfKey() {
        assertThat(Negotiation.answer(0, List.of(api(3, 0, 9), FETCH)))
                .as("the answer of a broker that serves key 3 in versions 0-9, and key 1 in 4-10")
                .isEqualTo(new ApiVersions.Response(ErrorCode.NONE, List.of(offer(1, 4, 10), offer(3, 0, 9)), 0));
    }

    @Test
    void aBrokerOffersTheAdvertisedRangeAndHidesPrivateApis() {
        assertThat(Negotiation.answer(0, List.of(PRODUCE, PRIVATE)).offers())
                .as("key 0 implements 3-7 and advertises 0-7; key 1000 is unadvertised")
                .containsExactly(offer(0, 0, 7));
    }

    @Test
    void aRequestFromTheFutureIsToldHowToAskAgain() {
        VersionRange known = ApiVersions.API.versions();
        var onlyApiVersions = List.of(offer(18, known.min(), known.max()));
        for (int version : List.of(known.max() + 1, 99, -1)) {
            assertThat(Negotiation.answer(version, List.of(FETCH)))
                    .as("the answer to ApiVersions v%d", version)
                    .isEqualTo(new ApiVersions.Response(ErrorCode.UNSUPPORTED_VERSION, onlyApiVersions, 0));
            assertThat(Negotiation.answerVersion(version))
                    .as("the client cannot know which versions we have, so the answer to v%d is in version 0", version)
                    .isZero();
        }
    }

    @Test
    void aKnownVersionIsAnsweredInThatVersion() {
        for (int version = 0; version <= ApiVersions.API.versions().max(); version++) {
            assertThat(Negotiation.answerVersion(version))
                    .as("the version of the answer")
                    .isEqualTo(version);
            assertThat(Negotiation.answer(version, List.of(FETCH)).error())
                    .as("the error in the answer to v%d", version)
                    .isEqualTo(ErrorCode.NONE);
        }
    }

    @Test
    void aClientChoosesTheHighestVersionThatBothSpeak() {
        assertThat(Negotiation.choose(FETCH, List.of(offer(1, 0, 17))))
                .as("we speak 4-10, it 0-17")
                .hasValue(10);
        assertThat(Negotiation.choose(FETCH, List.of(offer(1, 0, 6))))
                .as("we speak 4-10, it 0-6")
                .hasValue(6);
    }

    @Test
    void rangesThatDoNotMeetHaveNoCommonVersion() {
        assertThat(Negotiation.choose(FETCH, List.of(offer(1, 0, 3))))
                .as("we speak 4-10, it 0-3")
                .isEmpty();
        assertThat(Negotiation.choose(FETCH, List.of(offer(1, 11, 17))))
                .as("we speak 4-10, it 11-17")
                .isEmpty();
    }

    @Test
    void anApiThatIsNotOfferedHasNoCommonVersion() {
        assertThat(Negotiation.choose(FETCH, List.of(offer(0, 0, 9), offer(2, 0, 9))))
                .as("we want key 1, and it offers keys 0 and 2")
                .isEmpty();
    }

    @Test
    void aClientChoosesOnlyWhatItImplements() {
        assertThat(Negotiation.choose(PRODUCE, List.of(offer(0, 0, 2))))
                .as("we advertise 0-7 but implement 3-7, and it speaks 0-2")
                .isEmpty();
    }

    @Test
    void anUnadvertisedApiIsSpokenInItsHighestVersion() {
        assertThat(Negotiation.choose(PRIVATE, List.of()))
                .as("an unadvertised API with versions 0-2")
                .hasValue(2);
        assertThat(Negotiation.choose(PRIVATE, List.of(offer(1000, 0, 1))))
                .as("whatever the offers say")
                .hasValue(2);
    }

    @Property(tries = 500)
    void theChoiceIsTheHighestVersionInBothRanges(
            @ForAll("ranges") VersionRange ours,
            @ForAll @IntRange(max = 8) int theirMin,
            @ForAll @IntRange(max = 8) int theirMax) {
        var offers = List.of(offer(900, 0, 8), offer(500, theirMin, theirMax), offer(0, 0, 8));

        assertThat(Negotiation.choose(api(500, ours.min(), ours.max()), offers))
                .as("we speak %s, and it offers %d-%d", ours, theirMin, theirMax)
                .isEqualTo(IntStream.rangeClosed(theirMin, theirMax)
                        .filter(ours::contains)
                        .max());
    }

    @Provide
    Arbitrary<VersionRange> ranges() {
        Arbitrary<Integer> small = Arbitraries.integers().between(0, 4);
        return Combinators.combine(small, small).as((min, more) -> new VersionRange(min, min + more));
    }

    private static Api<?, ?> api(int key, int min, int max) {
        return Api.of(key, "key " + key, new VersionRange(min, max), Api.NEVER_FLEXIBLE, Nothing.class, Nothing.class);
    }

    private static Offer offer(int key, int min, int max) {
        return new Offer((short) key, (short) min, (short) max);
    }
}
