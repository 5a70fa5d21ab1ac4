import { type ComponentProps, type ReactElement, useEffect, useRef } from 'react';
import { useTheme } from './theme.ts';

interface SurfaceProps extends Omit<ComponentProps<'canvas'>, 'width' | 'height'> {
  width: number;
  height: number;
  /** Draws in CSS pixels on a cleared surface. It is called whenever it changes. */
  paint: (context: CanvasRenderingContext2D) => void;
}

/** A 2D canvas that is sharp on any screen and repaints when the theme changes. */
export function Surface({ width, height, paint, style, ...rest }: SurfaceProps): ReactElement {
  const element = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const scale = devicePixelRatio;
  useEffect(() => {
    const context = element.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(scale, scale);
    paint(context);
  }, [paint, theme, scale, width, height]);
  return (
    <canvas
      ref={element}
      width={Math.round(width * scale)}
      height={Math.round(height * scale)}
      style={{ width, height, ...style }}
      {...rest}
    />
  );
}
