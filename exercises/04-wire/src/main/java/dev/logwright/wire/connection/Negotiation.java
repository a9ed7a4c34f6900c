package dev.logwright.wire.connection;

import dev.logwright.wire.Api;
import dev.logwright.wire.message.ApiVersions;
import java.util.Collection;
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
        throw new UnsupportedOperationException("not written yet: Negotiation.answer");
    }

    /** The version to write that answer in: the request's if it is implemented, and otherwise 0, which all can read. */
    static int answerVersion(int requestVersion) {
        throw new UnsupportedOperationException("not written yet: Negotiation.answerVersion");
    }

    /**
     * The client's side: the highest version that {@code api} implements and the broker offers, if there is one. An
     * unadvertised API is never offered, and is spoken in its highest version whatever the offers say.
     *
     * @param offers in any order, and at most one for each key
     */
    static OptionalInt choose(Api<?, ?> api, List<ApiVersions.Offer> offers) {
        throw new UnsupportedOperationException("not written yet: Negotiation.choose");
    }

    // Add your own private fields and helper methods here.
}
