package dev.logwright.coordination.member;

/** A broker may not join the cluster. The message says why, and what to do about it. */
final class JoinException extends RuntimeException {
    JoinException(String sentence) {
        super(sentence);
    }
}
