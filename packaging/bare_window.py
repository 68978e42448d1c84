"""An empty Qt window: the baseline of the start-up times."""

from PySide6.QtWidgets import QApplication, QMainWindow

if __name__ == "__main__":
    app = QApplication(["bare"])
    window = QMainWindow()
    window.setGeometry(app.primaryScreen().availableGeometry())
    window.show()
    app.exec()
