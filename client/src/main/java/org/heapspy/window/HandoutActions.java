package org.heapspy.window;

import java.awt.Component;
import java.util.List;
import javax.swing.JComponent;
import org.heapspy.open.LessonText;
import org.heapspy.picture.Slides;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** The actions that save the steps of what is on show: all of them, or those in the selected range of time. */
final class HandoutActions {
    private static final String TITLE = "handoutTitle";
    private static final String CODE = "handoutCode";

    private final SessionGroup group;
    private final Exports exports;
    private final Settings settings;
    private final Component parent;

    HandoutActions(SessionGroup group, Exports exports, Settings settings, Component parent) {
        this.group = group;
        this.exports = exports;
        this.settings = settings;
        this.parent = parent;
    }

    void fill(MenuBuilder menu) {
        menu.submenu(
                "Hand out the steps",
                () -> List.of(
                        saving("As a page for a browser…", "lesson.html"),
                        saving("As a PDF…", "steps.pdf"),
                        saving("As numbered PNG files…", "step.png"),
                        saving("As numbered SVG files…", "step.svg"),
                        option("With the title", TITLE),
                        option("With the pseudocode", CODE)));
    }

    private JComponent saving(String name, String file) {
        return new UiAction(name, () -> exports.saveSlides(parent, file, slides()))
                .when(() ->
                        sides().stream().allMatch(side -> side.runData().span().size() > 0))
                .menuItem();
    }

    /** Only two simulations can be kept in step. */
    private List<Session> sides() {
        return group.hasScoreboard() ? group.sides() : List.of(group.active());
    }

    private Slides slides() {
        List<Slides.Side> sides = sides().stream()
                .map(side -> new Slides.Side(
                        group.headingOf(side),
                        side.runData().analysed(),
                        side.viewState().options()))
                .toList();
        int active = sides().indexOf(group.active());
        Span range = group.active().selection().timeRange();
        Slides.View view = switch (group.active().viewState().picture()) {
            case OBJECTS -> Slides.View.OBJECTS;
            case GRAPH -> Slides.View.GRAPH;
            default -> Slides.View.TILES;
        };
        return new Slides(
                group.lesson().map(LessonText::title).orElse(sides.get(0).heading()),
                group.lesson().map(LessonText::whatToWatch).orElse(""),
                sides,
                Slides.stepsOf(sides).stream()
                        .filter(step -> range.has(step.positions().get(active)))
                        .toList(),
                new Slides.Look(view, settings.isOn(TITLE, true), settings.isOn(CODE, true), Exports.PICTURE, 2));
    }

    private JComponent option(String name, String key) {
        return new UiAction(name, () -> settings.setOn(key, !settings.isOn(key, true)))
                .checked(() -> settings.isOn(key, true))
                .menuItem();
    }
}
