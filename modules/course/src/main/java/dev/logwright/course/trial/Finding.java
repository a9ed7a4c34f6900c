package dev.logwright.course.trial;

import java.util.List;

/** Why a test did not pass: what went wrong, and where. */
record Finding(Outcome outcome, List<Detail> what, List<Detail> where) {
    static Finding of(Outcome outcome, String problem, List<Detail> where) {
        return new Finding(outcome, List.of(new Detail("Problem", problem)), where);
    }
}
