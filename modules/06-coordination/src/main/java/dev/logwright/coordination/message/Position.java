package dev.logwright.coordination.message;

/**
 * Names one published state of the cluster. A later state always has a higher position.
 *
 * @param revision counts from 1 within one controller's epoch
 */
public record Position(int controllerEpoch, long revision) {
    public static final Position NOWHERE = new Position(0, 0);

    public boolean isAfter(Position other) {
        return controllerEpoch == other.controllerEpoch
                ? revision > other.revision
                : controllerEpoch > other.controllerEpoch;
    }
}
