package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of request and its response, and the codec for both. It never changes, so any thread may use it.
 *
 * <p>The messages are Java records, whose components go on the wire in order. A component is a {@code boolean}, {@code
 * byte}, {@code short}, {@code int}, {@code long}, {@link ErrorCode}, {@code UUID}, {@code String}, {@code ByteBuffer},
 * {@link Chunk} (for record batches), another Java record, or a {@code List} of integers, strings or Java records.
 * Strings, chunks and lists may be {@code @Nullable}. {@link Since}, {@link Until}, {@link Default} and {@link
 * NullableSince} say how the versions differ.
 *
 * <p>A chunk that is read is a view of its frame. A chunk that is written belongs to the resulting frame, and is
 * released by whoever sends or drops that. Writing throws {@code IllegalArgumentException} for a value that the version
 * cannot carry, and then the chunks are still the caller's.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public final class Api<Q extends Record, R extends Record> {
    /** In place of a first flexible version, for an API that has none. */
    public static final int NEVER_FLEXIBLE = Integer.MAX_VALUE;

    private final int key;
    private final String name;
    private final Codec<Q> requests;
    private final Codec<R> responses;
    private final @Nullable VersionRange advertised;

    private Api(int key, String name, Codec<Q> requests, Codec<R> responses, @Nullable VersionRange advertised) {
        this.key = key;
        this.name = name;
        this.requests = requests;
        this.responses = responses;
        this.advertised = advertised;
    }

    /**
     * Declares an API that implements, and advertises, the given versions.
     *
     * @param key the number by which a request's header names this API
     * @param firstFlexible the first version that Kafka made flexible, which may be later than any implemented here
     */
    public static <Q extends Record, R extends Record> Api<Q, R> of(
            int key, String name, VersionRange versions, int firstFlexible, Class<Q> request, Class<R> response) {
        var requests = new Codec<>(name, "request", request, versions, firstFlexible);
        var responses = new Codec<>(name, "response", response, versions, firstFlexible);
        return new Api<>(key, name, requests, responses, versions);
    }

    /** The same API, but claiming to start at an earlier version than it does. */
    public Api<Q, R> advertisedFrom(int version) {
        return new Api<>(
                key,
                name,
                requests,
                responses,
                new VersionRange(version, versions().max()));
    }

    /** The same API, but left out of ApiVersions: it is for brokers among themselves. */
    public Api<Q, R> unadvertised() {
        return new Api<>(key, name, requests, responses, null);
    }

    public int key() {
        return key;
    }

    public String name() {
        return name;
    }

    /** The versions that can be read and written. */
    public VersionRange versions() {
        return requests.versions();
    }

    /** The versions that a broker lists in ApiVersions, if it lists this API. */
    public Optional<VersionRange> advertised() {
        return Optional.ofNullable(advertised);
    }

    public boolean isFlexible(int version) {
        return requests.isFlexible(version);
    }

    /** Encodes a request as a whole frame, size and header included. */
    public List<Chunk> requestFrame(int version, int correlationId, @Nullable String clientId, Q request) {
        var out = new MessageWriter();
        var header = new RequestHeader(key, version, correlationId, clientId);
        Headers.writeRequest(out.roomFor(clientId), header, isFlexible(version));
        return requests.write(out, version, request);
    }

    /**
     * Decodes the rest of a frame, from where {@link RequestHeader#read} stopped.
     *
     * @throws ProtocolException if the version is not implemented, or the bytes are not such a request
     */
    public Q readRequest(RequestHeader header, ByteBuffer frame) {
        return requests.read(MessageReader.ofRequest(frame), header.apiVersion(), isFlexible(header.apiVersion()));
    }

    /** Encodes the response to a request as a whole frame, size and header included. */
    public List<Chunk> responseFrame(RequestHeader request, R response) {
        var out = new MessageWriter();
        Headers.writeResponse(out.room(Integer.BYTES + 1), request, isFlexible(request.apiVersion()));
        return responses.write(out, request.apiVersion(), response);
    }

    /**
     * Decodes the rest of a frame, from where {@link ResponseHeader#read} stopped.
     *
     * @throws ProtocolException if the bytes are not a response of that version
     */
    public R readResponse(int version, ByteBuffer frame) {
        return responses.read(
                MessageReader.ofResponse(frame), version, Headers.responseHasTags(key, isFlexible(version)));
    }

    Codec<Q> requests() {
        return requests;
    }

    Codec<R> responses() {
        return responses;
    }

    @Override
    public String toString() {
        return name;
    }
}
