"""A lesson ends in practice on its own topic."""

from svmdesk.formats.document import document_file


def test_each_lessons_last_scene_sets_its_topic_and_saves_it(app):
    for lesson, topic in (("2-dual", "alpha"), ("7-smo", "smo")):
        app.window.files.open_lesson(lesson)
        for _ in app.space.scenes[1:]:
            app.window.commands["next_scene"].trigger()
        app.settle()
        assert app.space.sitting.kind == app.window.dock.sheet.panel.topic.currentData() == topic
        saved = document_file.decode(document_file.encode(app.space.scenes))
        assert saved[-1].outlook.topic == topic
