package dev.logwright.wire.connection;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import dev.logwright.wire.message.ApiVersions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/** How a client and a broker, released years apart, find a version of each API that both of them speak. */
final class Negotiation {
    private Negotiation() {}

    /**
     * The broker's side: its answer to an ApiVersions request.
     *
     * <p>If {@code ApiVersions.API} implements the request's version, the answer has no error and offers the advertised
     * range of each served API that has one, in order of key. Otherwise it has {@code UNSUPPORTED_VERSION} and offers
     * only ApiVersions itself, so that the client can ask again. The throttle time is 0.
     *
     * @param served no two have the same key
     */
    static ApiVersions.Response answer(int requestVersion, Collection<Api<?, ?>> served) {
        if (!ApiVersions.API.versions().contains(requestVersion)) {
            return new ApiVersions.Response(ErrorCode.UNSUPPORTED_VERSION, offers(List.of(ApiVersions.API)), 0);
        }
        return new ApiVersions.Response(ErrorCode.NONE, offers(served), 0);
    }

    /** The version to write that answer in: the request's if it is implemented, and otherwise 0, which all can read. */
    static int answerVersion(int requestVersion) {
        return ApiVersions.API.versions().contains(requestVersion) ? requestVersion : 0;
    }

    /**
     * The client's side: the highest version that {@code api} implements and the broker offers, if there is one. An
     * unadvertised API is never offered, and is spoken in its highest version whatever the offers say.
     *
     * @param offers in any order, and at most one for each key
     */
    static OptionalInt choose(Api<?, ?> api, List<ApiVersions.Offer> offers) {
        VersionRange ours = api.versions();
        if (api.advertised().isEmpty()) {
            return OptionalInt.of(ours.max());
        }
        for (ApiVersions.Offer offer : offers) {
            if (offer.apiKey() == api.key()) {
                int highest = Math.min(ours.max(), offer.maxVersion());
                int lowest = Math.max(ours.min(), offer.minVersion());
                return highest >= lowest ? OptionalInt.of(highest) : OptionalInt.empty();
            }
        }
        return OptionalInt.empty();
    }

    private static List<ApiVersions.Offer> offers(Collection<Api<?, ?>> apis) {
        var offers = new ArrayList<ApiVersions.Offer>();
        for (Api<?, ?> api : apis) {
            api.advertised().ifPresent(range -> offers.add(offer(api.key(), range)));
        }
        offers.sort(Comparator.comparingInt(ApiVersions.Offer::apiKey));
        return offers;
    }

    private static ApiVersions.Offer offer(int key, VersionRange range) {
        return new ApiVersions.Offer((short) key, (short) range.min(), (short) range.max());
    }
}
