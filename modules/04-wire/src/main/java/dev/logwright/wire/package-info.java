/**
 * Kafka's protocol: how requests and responses become bytes, and bytes become requests and responses again.
 *
 * <p>A connection is a stream, which a {@link dev.logwright.wire.FrameDecoder} cuts into <em>frames</em>. A frame is a
 * header and a body. The {@link dev.logwright.wire.RequestHeader} names an {@link dev.logwright.wire.Api} and a
 * <em>version</em>, and those two fix the body's layout: its fields follow each other with no names, types or
 * separators. From some version on an API is <em>flexible</em>: lengths become varints, and every structure ends with
 * <em>tagged fields</em> that an older reader can skip.
 *
 * <p>Every byte here comes from a stranger. No number is believed before it has been compared with the bytes that are
 * really there, and whatever is wrong becomes a {@link dev.logwright.wire.ProtocolException}.
 *
 * <p>A good order to read in:
 *
 * <ol>
 *   <li>The bytes: {@code FrameDecoder}, {@code Input}, {@code Primitives}, {@code TaggedFields}, {@code Headers}.
 *   <li>Declaring a message: {@code message.Metadata}, then {@code Api}.
 *   <li>The codec, which no exercise needs: {@code Planner} makes a tree of {@code Layout}s from a declaration, with a
 *       {@code StructLayout} at its root, and {@code Codec} keeps one tree for each version.
 *   <li>Conversations: the {@code connection} package.
 * </ol>
 *
 * <p>Apache Kafka generates a class for each message from a JSON description. Here the Java record is the description,
 * and one codec follows a plan made from it. Kafka keeps tagged fields that it does not know, and repairs invalid
 * UTF-8; this codec skips the first and refuses the second.
 */
@NullMarked
package dev.logwright.wire;

import org.jspecify.annotations.NullMarked;
