package dev.logwright.wire;

import java.nio.ByteBuffer;

/**
 * A frame being decoded, and how much more memory it may take.
 *
 * <p>A limit on the frame's size is not enough. Two bytes on the wire can become an object of fifty, so a frame that
 * fits in the heap could decode into a message that does not.
 */
final class MessageReader {
    private static final int REQUEST_ELEMENTS = 100_000;
    private static final int REQUEST_CHARACTERS = 4_000_000;

    /** A request of a few bytes can rightly ask for a description of the whole cluster. */
    private static final int RESPONSE_FACTOR = 20;

    private final ByteBuffer bytes;
    private final int maxElements;
    private final int maxCharacters;
    private long elements;
    private long characters;

    private MessageReader(ByteBuffer bytes, int maxElements, int maxCharacters) {
        this.bytes = bytes;
        this.maxElements = maxElements;
        this.maxCharacters = maxCharacters;
    }

    static MessageReader ofRequest(ByteBuffer frame) {
        return new MessageReader(frame, REQUEST_ELEMENTS, REQUEST_CHARACTERS);
    }

    static MessageReader ofResponse(ByteBuffer frame) {
        return new MessageReader(frame, RESPONSE_FACTOR * REQUEST_ELEMENTS, RESPONSE_FACTOR * REQUEST_CHARACTERS);
    }

    ByteBuffer bytes() {
        return bytes;
    }

    void skipTaggedFields() {
        try {
            TaggedFields.skip(bytes);
        } catch (ProtocolException e) {
            throw e.within("taggedFields");
        }
    }

    void countElements(int count) {
        elements += count;
        if (elements > maxElements) {
            throw new ProtocolException("the message's arrays have more than " + maxElements + " elements in all");
        }
    }

    void countText(int count) {
        characters += count;
        if (characters > maxCharacters) {
            throw new ProtocolException("the message's strings have more than " + maxCharacters + " characters in all");
        }
    }
}
