package dev.logwright.coordination;

/** A broker's line to the controller, as its replicas see it. */
public interface ControllerLink {
    /** Returns this broker's, from its latest registration. It has some before any partition is shown to it. */
    Credentials credentials();

    /** Says that the {@link ReplicaNews} has something new, which should be sent without delay. */
    void newsChanged();
}
