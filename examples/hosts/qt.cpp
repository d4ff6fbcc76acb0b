// flipsheet in a QOpenGLWidget, between two pieces of QPainter's drawing. docs/hosts.md explains the traps.

#include <QApplication>
#include <QElapsedTimer>
#include <QMatrix4x4>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>
#include <QPainter>

#include <flipsheet/flipsheet.hpp>

#include <chrono>
#include <cstdio>
#include <optional>

namespace {

class SpriteWidget : public QOpenGLWidget {
public:
    SpriteWidget() {
        const flipsheet::SheetId fox = scene_.add_sheet(flipsheet::load(FOX_SHEET));
        scene_.spawn({.clip = scene_.clip(fox, "walk_right"), .scale = {4, 4}});
        clock_.start();
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] { update(); });
    }
    ~SpriteWidget() override { release_renderer(); }

protected:
    /// Qt calls this again, with a new context, if the widget moves to another window.
    void initializeGL() override {
        try {
            renderer_.emplace([this](const char* name) { return context()->getProcAddress(name); });
        } catch (const flipsheet::Error& error) { // An exception must not pass through Qt's event loop.
            qFatal("%s", error.what());
        }
        context_ending_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { release_renderer(); });
    }

    void paintGL() override {
        const std::chrono::nanoseconds now(clock_.nsecsElapsed());
        scene_.update(now - before_);
        before_ = now;

        QPainter painter(this);
        painter.fillRect(rect(), QColor(40, 44, 60));
        painter.fillRect(0, height() / 2, width(), height() / 2, QColor(60, 140, 70));

        painter.beginNativePainting();
        const QSize pixels = size() * devicePixelRatioF();
        context()->functions()->glViewport(0, 0, pixels.width(), pixels.height());
        QMatrix4x4 view;
        view.ortho(QRectF(-width() / 2.0, -height() / 2.0, width(), height()));
        renderer_->draw(scene_.sprites(), flipsheet::Mat4::from_columns(view.constData()));
        painter.endNativePainting();

        painter.fillRect(width() / 2 - 60, height() / 2 - 40, 120, 8, QColor(220, 50, 50));
    }

private:
    void release_renderer() {
        disconnect(context_ending_); // Or the signal would arrive after this object's members have gone.
        makeCurrent();
        renderer_.reset();
        doneCurrent();
    }

    flipsheet::Scene scene_;
    std::optional<flipsheet::Renderer> renderer_;
    QMetaObject::Connection context_ending_;
    QElapsedTimer clock_;
    std::chrono::nanoseconds before_{};
};

} // namespace

int main(int argc, char** argv) try {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format); // Before the application is made.

    const QApplication application(argc, argv);
    SpriteWidget widget;
    widget.setWindowTitle("flipsheet in Qt");
    widget.resize(480, 320);
    widget.show();
    return QApplication::exec();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
